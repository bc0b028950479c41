import type { Graph } from '@/lib/graph/graph';
import { listingOf } from '@/lib/model/manager';
import { pauseMarkerOf } from '@/lib/model/pause-marker';
import type { ExactRef, Ref } from '@/lib/model/ref';
import { isTerminating } from '@/lib/model/resource';
import { suspensionsOf } from '@/lib/plan/describe';
import type { Run, RunStep, Unpausing } from '../run';
import { isSuspendedBy } from './lift-pauses';

/** What a cancel would unpause, and what would follow from that. */
export function previewCancel(graph: Graph, run: Run): Unpausing[] {
  return [...previewUnpausing(graph, run), ...previewResuming(graph, run)];
}

function previewUnpausing(graph: Graph, run: Run): Unpausing[] {
  return run.steps.flatMap(({ ref }) => {
    const resource = graph.get(ref.uid);
    if (!resource || !pauseMarkerOf(resource)) return [];
    const children = graph
      .edgesFrom(ref.uid, 'composes', 'claims')
      .map(({ to }) => ({ ...to, child: graph.get(to.id) }));
    const isLost = ({ child, presence }: (typeof children)[number]): boolean =>
      child ? isTerminating(child) : presence === 'missing';
    if (!isTerminating(resource)) return [{ ref, recreates: children.filter(isLost).map((end) => end.ref) }];
    return [{ ref, recreates: [], releases: children.filter((end) => !isLost(end)).map((end) => end.ref) }];
  });
}

/** All that the manager still wants and that is gone comes back, whichever run deleted it. */
function previewResuming(graph: Graph, { id, steps }: Run): Unpausing[] {
  return suspensionsOf(steps)
    .toReversed()
    .flatMap((ref) => {
      const manager = graph.get(ref.uid);
      if (!manager || !isSuspendedBy(id, manager)) return [];
      const listed = [...listingOf(manager).values()]
        .filter(({ isWanted }) => isWanted)
        .map((entry) => entry.ref);
      // An Object and an older HelmRelease keep no list.
      const known =
        listed.length > 0
          ? listed
          : steps.filter((step) => isDirectlyUnder(step, ref)).map((step) => step.ref);
      const isLost = (wanted: Ref): boolean => {
        const object = graph.find(wanted);
        return object ? isTerminating(object) : graph.catalog.showsAbsence(wanted);
      };
      return [{ ref, recreates: isTerminating(manager) ? [] : known.filter(isLost) }];
    });
}

function isDirectlyUnder({ ref, suspends }: RunStep, manager: ExactRef): boolean {
  return ref.uid !== manager.uid && suspends?.at(-1)?.uid === manager.uid;
}
