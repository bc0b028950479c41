import type { Cause, Verdict } from '@/lib/diagnose/cause';
import { PATIENCE } from '@/lib/diagnose/evidence/timing';
import { kubectl, target } from '@/lib/diagnose/remedies/commands';
import { removeFinalizer } from '@/lib/diagnose/remedies/last-resorts';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { serviceOf } from '@/lib/graph/webhooks';
import { FINALIZER } from '@/lib/model/marks';
import { msg } from '@/lib/model/message';
import { conditionOf, isTerminating } from '@/lib/model/resource';
import { undiscoveredApisOf } from '../evidence';

/** An APIService is available once its server answers at all, and discovery asks more of it than that. */
export const discoveryFails: Cause = (namespace, { graph, timing }) => {
  const { ref, role, metadata } = namespace;
  const { status, message } = conditionOf(namespace, 'NamespaceDeletionDiscoveryFailure') ?? {};
  if (role !== 'namespace' || !isTerminating(namespace) || status !== 'True') return [];
  return undiscoveredApisOf(namespace).flatMap((api): Verdict[] => {
    const registered = graph.find(api);
    const backend = serviceOf(registered?.spec?.service);
    // The condition outlasts a repair until the namespace controller's next try.
    const changed = registered && conditionOf(registered, 'Available')?.lastTransitionTime;
    const hasRecovered =
      registered &&
      !timing.hasLasted(changed ?? metadata.deletionTimestamp, changed ? PATIENCE.lease : PATIENCE.cloud);
    if (hasRecovered || !timing.hasStalled(metadata.deletionTimestamp, PATIENCE.lease)) return [];
    const path = `/apis/${api.name.replace(/^([^.]+)\.(.+)$/, '$2/$1')}`;
    const probe = kubectl('get', '--raw', path);
    const remedy = backend
      ? instructions(
          {
            id: 'mend',
            title: msg`Upgrade the server behind ${backend}, or save and remove ${api} until the namespace has gone`,
            consequence:
              'A server that is older than the cluster often answers the newer form of discovery wrongly. While the APIService is away, its API is not served, and what its server stores for the namespace is not cleaned up. Apply the saved copy afterwards.',
          },
          [probe, kubectl('get', ...target(api), '-o', 'yaml'), kubectl('delete', ...target(api))],
        )
      : instructions(
          {
            id: 'mend',
            title: 'Restart kube-apiserver and kube-controller-manager, so that discovery is read afresh',
            consequence:
              'If the API was removed a moment ago, only wait. If you cannot restart them, check that the namespace is empty and remove its finalizer.',
          },
          [probe],
        );
    const why = backend
      ? msg`${api} counts as available, but its server behind ${backend} does not answer discovery as the API server expects`
      : msg`${api} ${registered ? 'is served by the API server itself' : 'is gone'}, but discovery still fails on it, likely from an outdated cache`;
    return [
      {
        code: 'api-unavailable',
        certainty: 'likely',
        cause: api,
        summary: msg`${why}. No namespace can finish deleting until that passes.`,
        proof: [
          { ref, note: 'cannot be checked for remaining objects' },
          { ref: api, note: 'fails discovery' },
        ],
        message,
        remedies: (judged) => [remedy, ...removeFinalizer(graph, judged, FINALIZER.namespace)],
      },
    ];
  });
};
