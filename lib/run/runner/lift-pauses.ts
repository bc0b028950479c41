import { sleep } from '@/lib/cluster/clock';
import { msg, quoted } from '@/lib/model/message';
import { pauseMarkerOf } from '@/lib/model/pause-marker';
import { Problem } from '@/lib/model/problem';
import type { ExactRef } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { lastMarkerOf, suspensionMarkerOf } from '@/lib/model/suspension';
import { suspensionsOf } from '@/lib/plan/describe';
import type { ClusterSource } from '@/lib/source/source';
import { intentOf, perform } from '../executor/perform';
import type { Journal } from '../journal/journal';
import { fenced } from '../lock/fenced';
import type { Lock } from '../lock/lock';
import type { Run } from '../run';

const MOST_TRIES = 5;

/** One that was adopted may be holding off what an earlier run deleted, or may by now be someone else's. */
export function isSuspendedBy(runId: string, manager: Resource): boolean {
  return suspensionMarkerOf(manager)?.run === runId;
}

/** Lifts the run's pauses, then its suspensions. The innermost comes first, so that no parent meets a paused child. */
export async function liftPauses(
  actor: ClusterSource,
  journal: Journal,
  runs: readonly Run[],
  lock: Lock | undefined,
): Promise<void> {
  const source = fenced(actor, lock);
  for (const step of journal.run.steps.filter(({ pause }) => pause)) {
    await lift(source, journal, step.ref, 'unpause');
    if (step.paused)
      await journal.append([{ type: 'step', uid: step.ref.uid, state: step.state, detail: step.detail }]);
  }
  // Another run under way would have its deletes undone.
  const others = runs.filter(({ id, status }) => status === 'running' && id !== journal.run.id);
  const managers = suspensionsOf(journal.run.steps);
  const needed = [
    ...others.flatMap(({ steps }) => suspensionsOf(steps)),
    ...((await lock?.neededElsewhere(managers)) ?? []),
  ];
  const shared = new Set(needed.map(({ uid }) => uid));
  for (const ref of managers.toReversed()) {
    if (shared.has(ref.uid)) continue;
    const left = await lift(source, journal, ref, 'resume');
    if (!left || !lastMarkerOf(left)) await journal.append([{ type: 'suspension', ref }]);
  }
}

/** Resolves to the object if it is not this run's to lift. */
async function lift(
  { cluster, clock, identity, graph }: ClusterSource,
  journal: Journal,
  ref: ExactRef,
  type: 'unpause' | 'resume',
): Promise<Resource | undefined> {
  const isOurs = (resource: Resource): boolean =>
    type === 'unpause' ? pauseMarkerOf(resource) !== undefined : isSuspendedBy(journal.run.id, resource);
  let reason = 'it keeps changing';
  for (let tries = 1; tries <= MOST_TRIES; tries += 1) {
    // Not from the graph, which may not show a pause that was sent a moment ago.
    const object = await cluster.get(ref);
    const resource = object && graph.ecosystems.toResource(object, graph.catalog.kindOf(ref));
    if (resource?.ref.uid !== ref.uid) return undefined;
    if (!isOurs(resource)) return resource;
    const action = { type, resource };
    await journal.append([intentOf(action)].filter((intent) => intent !== undefined));
    const outcome = await perform(action, { cluster, clock, runId: journal.run.id, user: identity.user });
    if (outcome.result === 'accepted') return undefined;
    if ('message' in outcome) reason = outcome.message;
    if (outcome.result === 'refused') break;
    await sleep(clock, 100 * tries);
  }
  throw new Problem(
    'conflict',
    msg`${ref} could not be ${type}d: ${quoted(ref, reason)}`,
    'The run is stopped. Cancel it again to lift the pauses that are left.',
  );
}
