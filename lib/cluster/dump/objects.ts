import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { SHIPPED } from '@/lib/ecosystems';
import { isRecord, type KubeObject } from '@/lib/model/kube-object';
import { typeKey } from '@/lib/model/ref';
import { knownSpelling } from './known-kinds';

/** Finds the objects in a parsed document, and checks the fields that decide how they are deleted. */

type Path = readonly PropertyKey[];
type Reject = (path: Path, cause: string, hint?: string) => never;

/** Editors and converters leave `null` for an absent field, and drop the quotes around `"true"`. */
function optional<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}
const scalar = z
  .union([z.string(), z.number(), z.boolean(), z.null()])
  .transform((value) => String(value ?? ''));
const word = z.string().min(1);
const apiVersion = z.string().regex(/^([a-z0-9.-]+\/)?[a-z0-9-]+$/, 'expected a form such as v1 or apps/v1');
const kind = z.string().regex(/^[A-Za-z][A-Za-z0-9-]*$/, 'expected one word');
const time = word.refine((value) => !Number.isNaN(Date.parse(value)), 'expected a time');

const owner = z.looseObject({
  apiVersion,
  kind,
  name: word,
  // Empty in a manifest, where the owner is known by its name alone.
  uid: optional(z.string()).transform((uid) => uid ?? ''),
});

const header = z.object({
  apiVersion,
  kind,
  metadata: z.looseObject({
    name: word,
    namespace: optional(z.string()),
    uid: optional(z.string()).transform((uid) => uid || undefined),
    deletionTimestamp: optional(time),
    labels: optional(z.record(z.string(), scalar)),
    annotations: optional(z.record(z.string(), scalar)),
    finalizers: optional(z.array(z.string())),
    ownerReferences: optional(z.array(owner)),
  }),
});

export function objectsIn(value: unknown, reject: Reject, path: Path = []): KubeObject[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => objectsIn(item, reject, [...path, index]));
  if (!isRecord(value)) return reject(path, 'this is not a Kubernetes object');
  if (!isList(value)) return [toObject(value, reject, path)];
  // kubectl writes a list's kind after its items.
  if (value.kind === undefined && value.apiVersion !== undefined) {
    reject(path, 'this list has no kind', 'The file may have been cut off.');
  }
  // The API server names the kind once for the whole list, as in `PodList`.
  const itemKind = typeof value.kind === 'string' ? value.kind.replace(/List$/, '') : '';
  const type = itemKind ? { apiVersion: value.apiVersion, kind: itemKind } : {};
  return (value.items ?? []).flatMap((item, index) =>
    objectsIn(isRecord(item) ? { ...type, ...item } : item, reject, [...path, 'items', index]),
  );
}

function isList(value: Record<string, unknown>): value is typeof value & { items: unknown[] | null } {
  const isNamed = isRecord(value.metadata) && Boolean(value.metadata.name);
  return !isNamed && (value.items === null || Array.isArray(value.items));
}

function toObject(value: Record<string, unknown>, reject: Reject, path: Path): KubeObject {
  const parsed = header.safeParse(value);
  if (!parsed.success) {
    const { path: field = [], message = '' } = parsed.error.issues[0] ?? {};
    const fault = message.endsWith('undefined')
      ? 'is missing'
      : `is wrong (${message.replace(/^Invalid input: /, '')})`;
    return reject([...path, ...field], `this is not a Kubernetes object: ${toDotPath(field)} ${fault}`);
  }
  const head = { ...parsed.data, kind: knownSpelling(parsed.data) ?? parsed.data.kind };
  if (typeKey(head) === 'Secret') return SHIPPED.allowlist.withoutSecretData(head);
  requoteConditions(value.status);
  return { ...value, ...head };
}

/** A condition's `"False"` becomes a boolean when it loses its quotes. */
function requoteConditions(status: unknown): void {
  if (!isRecord(status) || !Array.isArray(status.conditions)) return;
  for (const condition of status.conditions.filter(isRecord)) {
    if (typeof condition.status === 'boolean') condition.status = condition.status ? 'True' : 'False';
  }
}
