import { sharesDomain } from '@/lib/graph/controllers/traces';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { memoize } from '@/lib/graph/memoize';
import { compareRefs, groupOf, typeKey } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { isPlainCustom } from './custom';

/** These are kept for use elsewhere, and nothing waits for them. */
const REUSABLE = /(Template|Identity|Config|Class|Credentials?)$/;

const ownerlessIn = memoize((graph, group) =>
  graph.catalog
    .entries()
    .filter(({ kind }) => groupOf(kind) === group && !REUSABLE.test(kind.kind))
    .flatMap(({ kind }) => graph.all(by.type(typeKey(kind))))
    .filter((one) => !isTerminating(one) && !one.metadata.ownerReferences?.length),
);

/** Live objects of the same operator that no owner will delete, and that its own label marks as parts of this one. */
export function straysOf(graph: Graph, resource: Resource): Resource[] {
  const { ref, metadata } = resource;
  if (!isPlainCustom(resource)) return [];
  const group = groupOf(ref);
  const keys = Object.keys(metadata.labels ?? {}).filter((key) => {
    const [, word] = /\/([a-z]+)(-name)?$/.exec(key) ?? [];
    const isOfKind = word !== undefined && ref.kind.toLowerCase().endsWith(word);
    return isOfKind && sharesDomain(key, group) && metadata.labels?.[key] === ref.name;
  });
  if (keys.length === 0) return [];
  return ownerlessIn(graph, group)
    .filter((one) => one.kind !== ref.kind && one.ref.namespace === ref.namespace)
    .filter((one) => keys.some((key) => one.metadata.labels?.[key] === ref.name))
    .sort((a, b) => compareRefs(a.ref, b.ref));
}
