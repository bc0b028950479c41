import * as z from 'zod';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { maybe, texts } from '@/lib/model/fields';
import { isBuiltIn } from '@/lib/model/kind';
import { typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';

/** The node label, and its value, that tie a volume to one node. */
export const pinnedTo = z.object({ label: z.string(), node: z.string() });

const requirements = maybe(z.array(z.object({ key: z.string(), operator: z.string(), values: texts })));
const affinity = z.object({
  required: z.object({
    nodeSelectorTerms: z.tuple([z.object({ matchExpressions: requirements, matchFields: requirements })]),
  }),
});

/** A zone is not one node, and neither is a choice of several. */
export function pinOf(nodeAffinity: unknown): z.infer<typeof pinnedTo> | undefined {
  const [term] = affinity.safeParse(nodeAffinity).data?.required.nodeSelectorTerms ?? [];
  const pin = [...(term?.matchExpressions ?? []), ...(term?.matchFields ?? [])].find(
    ({ key, operator, values }) =>
      operator === 'In' &&
      values?.length === 1 &&
      /(\/(hostname|node|nodename|nodeid)|^metadata\.name)$/i.test(key),
  );
  const node = pin?.values?.[0];
  return pin && node ? { label: pin.key, node } : undefined;
}

/** Another object of a kind that an operator keeps one of for each node, and its Node. They show that this one is named after a Node too. */
export function namesakesOf(graph: Graph, { ref }: Resource): Resource[] {
  if (isBuiltIn(ref) || !ref.kind.includes('Node')) return [];
  for (const other of graph.all(by.type(typeKey(ref)))) {
    const node = graph.find({ apiVersion: 'v1', kind: 'Node', name: other.ref.name });
    if (node) return [other, node];
  }
  return [];
}
