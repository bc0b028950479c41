import type { Edge, End } from '@/lib/graph/edge';
import { by } from '@/lib/graph/index-keys';
import { endOf, resolve, type Lookup, type RelationReader } from '@/lib/graph/lookup';
import { pointerToRef } from '@/lib/model/fields';
import { isBuiltIn } from '@/lib/model/kind';
import { groupOf, secretRef, type Ref } from '@/lib/model/ref';
import { isSecretReference, referencesIn, type FieldReference } from '@/lib/model/references';
import type { Resource } from '@/lib/model/resource';
import { specOf } from '../fields';

export const refersTo: RelationReader = (resource, lookup) => {
  if (resource.role !== 'managed') return [];
  const from = endOf(resource);
  const stated = statedReferences(resource).map((ref): Edge => ({
    relation: 'refers-to',
    from,
    to: resolve(ref, lookup),
  }));
  const inferred = referencesIn(specOf(resource).forProvider)
    .flatMap((reference) => guessTargets(resource, reference, lookup))
    // A reference to a Secret or ConfigMap says what it points at.
    .map((to): Edge => ({ relation: 'refers-to', from, to, inferred: !isBuiltIn(to.ref) || undefined }));
  const oneForEachTarget = new Map([...inferred, ...stated].map((edge) => [edge.to.id, edge]));
  return [...oneForEachTarget.values()].filter((edge) => edge.to.id !== from.id);
};

/** A provider-kubernetes Object names the kind that it depends on, and by default it is another Object. */
function statedReferences(object: Resource): Ref[] {
  const { ref } = object;
  return (specOf(object).references ?? [])
    .flatMap(({ dependsOn, patchesFrom }) => [dependsOn, patchesFrom])
    .flatMap((pointer) => {
      const { apiVersion = ref.apiVersion, kind = 'Object' } = pointer ?? {};
      return pointerToRef({ ...pointer, apiVersion, kind }, ref.namespace) ?? [];
    });
}

function guessTargets(from: Resource, reference: FieldReference, lookup: Lookup): End[] {
  const { field, name } = reference;
  const namespace = reference.namespace ?? from.ref.namespace;
  const candidates = lookup
    .all(by.roleAndName('managed', name))
    .filter(({ ref }) => ref.uid !== from.ref.uid && providerOf(ref) === providerOf(from.ref))
    .filter(({ ref }) => ref.namespace === undefined || ref.namespace === namespace);
  const matching = bestMatches(field, from, candidates);
  // A cloud may have a Secret kind of its own, and a reference to that looks much the same.
  const isKubernetesSecret = isSecretReference(reference) && (matching.length === 0 || reference.namespace);
  if (isKubernetesSecret && namespace) return [resolve(secretRef(name, namespace), lookup)];
  if (/^configMap(Key)?Ref$/.test(field) && namespace) {
    return [resolve({ apiVersion: 'v1', kind: 'ConfigMap', name, namespace }, lookup)];
  }
  if (matching.length > 0) return matching.map(endOf);
  return candidates.length === 1 ? candidates.map(endOf) : [];
}

/** `vpcSecurityGroupIdRefs` could mean a VPC or a SecurityGroup: the longer match wins, then the same group. */
function bestMatches(field: string, from: Resource, candidates: Resource[]): Resource[] {
  const stem = field.replace(/(Id|Arn|Name)?s?Refs?$/, '').toLowerCase();
  const scoreOf = ({ ref }: Resource): number => {
    const kind = ref.kind.toLowerCase();
    const letters = stem.includes(kind) ? kind.length : kind.endsWith(stem) ? stem.length - 1 : 0;
    return letters > 0 && groupOf(ref) === groupOf(from.ref) ? letters + 0.5 : letters;
  };
  const best = Math.max(0, ...candidates.map(scoreOf));
  return best > 0 ? candidates.filter((candidate) => scoreOf(candidate) === best) : [];
}

/** References stay within a provider family: `aws.upbound.io` for `ec2.aws.upbound.io`. */
function providerOf(ref: Ref): string {
  const group = groupOf(ref);
  const family = group.slice(group.indexOf('.') + 1);
  // In `helm.crossplane.io` or `azure.upbound.io`, the first part is the provider itself.
  return /^(m\.)?[^.]+\.[^.]+$/.test(family) ? group : family;
}
