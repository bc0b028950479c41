import * as z from 'zod';
import { compiledOnUse, maybe, sparse, type Fields, type Shape } from './fields';
import { metadataFields, specFields, statusFields, topFields, type KeptFields } from './kept-fields';
import { isBuiltIn } from './kind';
import type { KubeObject } from './kube-object';
import { keepManagedFields } from './managed-fields';
import { ANNOTATION } from './marks';
import { podFields } from './pod-fields';
import { typeKey } from './ref';
import { isSameJson } from './same-json';

/**
 * The only fields that are kept from an object. Everything else is dropped as the object is parsed, so it can reach
 * no page, log or file.
 */
export class Allowlist {
  private readonly annotations: ReadonlySet<string>;
  private readonly parsers: Record<'builtIn' | 'custom', (object: unknown) => KeptFields>;
  /** Where the ecosystems' fields are, apart from the spec. */
  private readonly theirs: Record<'annotations' | 'status' | 'top', string[]>;

  constructor(private readonly sets: readonly Fields[]) {
    const merged = (part: 'spec' | 'status' | 'top'): Shape =>
      Object.fromEntries(sets.flatMap((set) => Object.entries(set[part] ?? {})));
    const annotations = sets.flatMap((set) => set.annotations ?? []);
    const attributed = sets.flatMap((set) => set.attributed ?? []);
    this.annotations = new Set([...Object.values(ANNOTATION), ...annotations]);
    this.theirs = { annotations, status: Object.keys(merged('status')), top: Object.keys(merged('top')) };
    const schema = z.object({
      apiVersion: z.string(),
      kind: z.string(),
      metadata: z.object({
        ...metadataFields,
        annotations: maybe(z.record(z.string(), z.unknown()).transform((all) => this.keepAnnotations(all))),
        managedFields: maybe(z.unknown().transform((entries) => keepManagedFields(entries, attributed))),
      }),
      status: maybe(sparse({ ...merged('status'), ...statusFields })),
      ...merged('top'),
      ...topFields,
    });
    const parserWith = (more: Shape): ((object: unknown) => KeptFields) =>
      compiledOnUse(schema.extend({ spec: maybe(sparse({ ...merged('spec'), ...specFields, ...more })) }));
    // In a custom resource, a `template` may be anything.
    this.parsers = { builtIn: parserWith(podFields), custom: parserWith({}) };
  }

  keep(object: KubeObject): KeptFields {
    const parse = isBuiltIn(object) ? this.parsers.builtIn : this.parsers.custom;
    if (typeKey(object) === 'Secret') return parse(this.withoutSecretData(object));
    return parse(this.sets.reduce((digested, { digest }) => digest?.(digested) ?? digested, object));
  }

  /** All that may be held of a Secret, even for a moment. */
  withoutSecretData({ apiVersion, kind, metadata }: KubeObject): KubeObject {
    const { annotations: all, ...rest } = metadata;
    const annotations = this.keepAnnotations(all ?? {});
    return {
      apiVersion,
      kind,
      metadata: Object.keys(annotations).length > 0 ? { ...rest, annotations } : rest,
    };
  }

  /** Whether two versions agree in all that a relation may read. Most updates change only a condition. */
  haveSameStructure(a: KeptFields, b: KeptFields): boolean {
    const agree = (
      keys: readonly string[],
      one: Record<string, unknown> = {},
      other: Record<string, unknown> = {},
    ): boolean => one === other || keys.every((key) => isSameJson(one[key], other[key]));
    return (
      isSameJson(a.spec, b.spec) &&
      agree(['ownerReferences', 'labels'], a.metadata, b.metadata) &&
      agree(this.theirs.annotations, a.metadata.annotations, b.metadata.annotations) &&
      agree(this.theirs.status, a.status, b.status) &&
      agree(this.theirs.top, a, b)
    );
  }

  /** Any other may hold a secret, as `last-applied-configuration` does. */
  private keepAnnotations(all: Record<string, unknown>): Record<string, string> {
    const kept: Record<string, string> = {};
    for (const [key, value] of Object.entries(all)) {
      if (this.annotations.has(key) && typeof value === 'string') kept[key] = value;
    }
    return kept;
  }
}
