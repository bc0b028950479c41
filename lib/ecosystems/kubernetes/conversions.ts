import { Absence } from '@/lib/diagnose/evidence/absence';
import { PHRASES } from '@/lib/diagnose/evidence/phrases';
import { isServiceDown } from '@/lib/diagnose/evidence/services';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { memoize } from '@/lib/graph/memoize';
import { serviceOf } from '@/lib/graph/webhooks';
import { qualifiedPlural } from '@/lib/model/kind';
import { compareRefs, type Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { specOf } from './fields';

export interface DeadConversion {
  crd: Resource;
  service?: Ref;
  /** What the API server said when the kind was listed. */
  message?: string;
}

/** A dump shows the Service of a conversion webhook. In a cluster, our own attempt to list the kind fails. */
export const deadConversionsIn = memoize((graph: Graph): DeadConversion[] => {
  const absence = new Absence(graph);
  const failures = new Map(
    graph.catalog
      .entries()
      .filter(({ reason = '' }) => PHRASES.conversionFailed.test(reason))
      .map(({ kind, reason }) => [qualifiedPlural(kind), reason]),
  );
  return graph
    .all(by.role('crd'))
    .flatMap((crd) => {
      const service = serviceOf(specOf(crd).conversion?.webhook.clientConfig.service);
      const message = failures.get(crd.ref.name);
      return message || (service && isServiceDown(graph, absence, service))
        ? [{ crd, service, message }]
        : [];
    })
    .sort((a, b) => compareRefs(a.crd.ref, b.crd.ref));
});
