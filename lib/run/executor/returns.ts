import { parentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { list, msg, type Message } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import { isOver, type Run } from '../run';

/** Targets that come back after they have gone. */

/** Argo CD heals after about 5 s. Flux can take its whole interval, which no run should sit out. */
const WATCH_MS = 10_000;

export const WATCHING =
  'Everything is gone. The run keeps watching for a few seconds, in case a manager in another cluster brings it back.';

export function returnedTargets({ steps, targets }: Run): Ref[] {
  const targetUids = new Set(targets.map(({ uid }) => uid));
  return steps
    .filter(({ ref, state }) => state === 'recreated' && targetUids.has(ref.uid))
    .map(({ ref }) => ref);
}

/** When a run with nothing left may call itself done. That is at once, unless a manager is out of its sight. */
export function watchedUntil(run: Run): number {
  const { steps } = run;
  if (!steps.some(({ mayReturn }) => mayReturn) || !steps.every(isOver)) return -Infinity;
  if (returnedTargets(run).length > 0) return -Infinity;
  return steps.reduce((last, { goneAt = '' }) => Math.max(last, Date.parse(goneAt)), -Infinity) + WATCH_MS;
}

export function describeReturn(graph: Graph, run: Run, returned: readonly Ref[]): Message {
  const makers = returned
    .flatMap((ref) => graph.find(ref) ?? [])
    .flatMap((again) => [
      ...graph.edgesTo(again.ref.uid, 'manages').map(({ from }) => from),
      parentOf(graph, again),
    ])
    .flatMap((end) => end?.ref ?? []);
  // A namespace that is made on the way to its content has no mark of its own.
  const suspects = run.warnings
    .filter(({ code }) => code === 'manager-unknown' || code === 'may-return')
    .flatMap(({ cause }) => cause ?? []);
  const back = msg`${list(returned)} came back.`;
  if (makers.length > 0) return msg`${back} ${list(makers)} made it again.`;
  return msg`${back} Something is making it again${suspects.length > 0 ? msg`, most likely ${list(suspects)}` : ''}.`;
}
