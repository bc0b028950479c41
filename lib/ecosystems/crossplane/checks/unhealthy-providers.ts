import { ControllerFinder } from '@/lib/diagnose/finalizers/controller-finder';
import type { Graph } from '@/lib/graph/graph';
import { msg } from '@/lib/model/message';
import { nameKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Warning } from '@/lib/plan/plan';
import type { Reach } from '@/lib/plan/reach';
import { FINALIZER } from '../marks';

/** Only its provider can finish a managed resource, so with the provider down a run stops there. */
export function unhealthyProviders(graph: Graph, reach: Reach): Warning[] {
  const controllers = new ControllerFinder(graph);
  const byProvider = new Map<string, Warning>();
  for (const member of oneOfEachKind(reach)) {
    const { state, ref, note = 'is not running' } = controllers.of(member, FINALIZER.managed);
    if (!ref || (state !== 'down' && state !== 'gone') || byProvider.has(nameKey(ref))) continue;
    byProvider.set(nameKey(ref), {
      code: 'provider-unhealthy',
      message: msg`${ref} ${note}, so nothing would finish deleting ${member.ref}, or anything else of that provider.`,
      hint: 'Repair the provider first. Otherwise the run waits there until it is back.',
      subject: member.ref,
      cause: ref,
    });
  }
  return [...byProvider.values()];
}

/** All managed resources of a kind have the same provider. */
function oneOfEachKind({ byType }: Reach): Resource[] {
  return [...byType.values()].flatMap(
    (members) => members.find(({ metadata }) => metadata.finalizers?.includes(FINALIZER.managed)) ?? [],
  );
}
