import { ControllerFinder, type Controller } from '@/lib/diagnose/finalizers/controller-finder';
import type { Graph } from '@/lib/graph/graph';
import { msg } from '@/lib/model/message';
import { finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import type { BlockerCheck } from '../check';
import type { Blocker } from '../plan';

export function lacksController(graph: Graph, resource: Resource): boolean {
  return uninstalledControllerOf(new ControllerFinder(graph), resource) !== undefined;
}

/** A deletion cannot be taken back, so it must not begin where nothing is left to finish it. */
export const missingController: BlockerCheck = ({ graph, reach, consent }) => {
  const controllers = new ControllerFinder(graph);
  return reach.members.flatMap((member): Blocker[] => {
    if (isTerminating(member) || consent.overrides(member, 'missing-controller')) return [];
    const { ref: cause, note = 'is gone' } = uninstalledControllerOf(controllers, member) ?? {};
    if (!cause) return [];
    return [
      {
        code: 'missing-controller',
        message: msg`${cause} ${note}, so nothing would finish deleting ${member.ref}.`,
        hint: 'Install that controller again first. If it runs outside the cluster, or you will remove the finalizer yourself, override this.',
        subject: member.ref,
        cause,
        override: 'missing-controller',
      },
    ];
  });
};

/** A controller that is only down may come back by itself, which is a warning. */
function uninstalledControllerOf(controllers: ControllerFinder, resource: Resource): Controller | undefined {
  return finalizersOf(resource)
    .map((finalizer) => controllers.of(resource, finalizer))
    .find(({ state, certainty }) => state === 'gone' && certainty === 'certain');
}
