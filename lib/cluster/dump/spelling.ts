import { SHIPPED } from '@/lib/ecosystems';
import { isRecord, type KubeObject } from '@/lib/model/kube-object';
import { Problem } from '@/lib/model/problem';
import { groupOf, typeKey, type TypeRef } from '@/lib/model/ref';
import { definedKinds } from './kinds';
import { knownSpelling } from './known-kinds';

/**
 * Kinds are told apart by their exact letters, so in an edited file `xeks` would silently be another kind than `XEKS`.
 * This spells each custom kind as its definition does. Without one it refuses two spellings, since either could be right.
 */
export function withOneSpelling(objects: KubeObject[], name: string): KubeObject[] {
  const defined = new Map(objects.flatMap(definedKinds).map((kind) => [caseless(kind), kind.kind]));
  const guessed = objects.filter((object) => !defined.has(caseless(object)) && !knownSpelling(object));
  const spellings = new Map(guessed.map((object) => [caseless(object), object.kind]));
  for (const type of [...guessed, ...objects.flatMap(typesNamedBy)]) {
    const spelling = spellings.get(caseless(type)) ?? type.kind;
    if (spelling === type.kind) continue;
    throw new Problem(
      'bad-file',
      `${name} spells one kind of ${groupOf(type) || type.apiVersion} as both ${spelling} and ${type.kind}.`,
      'Correct the wrong one, or add the CRD of that kind.',
    );
  }
  return objects.map((object) => {
    const kind = defined.get(caseless(object)) ?? object.kind;
    return kind === object.kind ? object : { ...object, kind };
  });
}

function caseless(type: TypeRef): string {
  return typeKey(type).toLowerCase();
}

/** Only what a controller wrote or accepted. Any other slip in a reference is the cluster's own, and has to be shown. */
function typesNamedBy(object: KubeObject): TypeRef[] {
  const spec = isRecord(object.spec) ? object.spec : {};
  const owners = object.metadata.ownerReferences?.filter(({ controller }) => controller);
  const { resourceRefs } = isRecord(spec.crossplane) ? spec.crossplane : spec;
  const ends = SHIPPED.roleOfKind(object) === 'usage' && isReady(object) ? [spec.of, spec.by] : [];
  return [owners, resourceRefs, ends].flat().filter(isTypeRef);
}

function isReady({ status }: KubeObject): boolean {
  const conditions: unknown[] = isRecord(status) && Array.isArray(status.conditions) ? status.conditions : [];
  return conditions.some((each) => isRecord(each) && each.type === 'Ready' && each.status === 'True');
}

function isTypeRef(value: unknown): value is TypeRef {
  return isRecord(value) && typeof value.apiVersion === 'string' && typeof value.kind === 'string';
}
