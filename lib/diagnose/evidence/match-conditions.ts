import type { Graph } from '@/lib/graph/graph';
import type { Operation } from '@/lib/graph/webhooks';
import type { Webhook } from '@/lib/model/kept-fields';
import { groupOf } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { ABSENT, evaluate, PartlyKnown } from './partial-cel';

/** False only if a condition is sure to exempt the request, whoever sends it. An update is one that removes a finalizer. */
export function mayMatch(
  graph: Graph,
  conditions: Webhook['matchConditions'],
  operation: Operation,
  { ref, metadata }: Resource,
): boolean {
  if (!conditions?.length) return true;
  const { kind, name, namespace } = ref;
  const group = groupOf(ref);
  const object = new PartlyKnown({
    metadata: new PartlyKnown({
      name,
      namespace: namespace ?? ABSENT,
      labels: metadata.labels ? new Map(Object.entries(metadata.labels)) : ABSENT,
      deletionTimestamp: metadata.deletionTimestamp ?? (operation === 'DELETE' ? ABSENT : 'soon'),
    }),
  });
  const request = new PartlyKnown({
    operation,
    // A namespace deletes a collection at a time, and that request has no name.
    name: operation === 'DELETE' ? undefined : name,
    namespace,
    kind: new PartlyKnown({ group, kind }),
    resource: new PartlyKnown({ group, resource: graph.catalog.kindOf(ref)?.plural }),
  });
  const variables = new PartlyKnown({
    request,
    oldObject: object,
    object: operation === 'DELETE' ? null : object,
  });
  return conditions.every(({ expression }) => evaluate(expression, variables) !== false);
}
