import type { Edge } from '@/lib/graph/edge';
import { endOf, resolve, type RelationReader } from '@/lib/graph/lookup';

/** Every Usage protects its `of`, once that is resolved. One with a `by` also says who uses it. */
export const uses: RelationReader = (resource, lookup) => {
  const { of, by: user } = resource.traits.guard ?? {};
  if (!of) return [];
  const usage = endOf(resource);
  const used = resolve(of, lookup);
  const edges: Edge[] = [{ relation: 'protects', from: usage, to: used }];
  if (user) edges.push({ relation: 'uses', from: resolve(user, lookup), to: used, via: usage });
  return edges;
};
