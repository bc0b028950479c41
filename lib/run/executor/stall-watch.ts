import type { Clock } from '@/lib/cluster/clock';
import { join } from '@/lib/model/message';
import type { RunEvent } from '../events';
import type { Journal } from '../journal/journal';
import { isOver } from '../run';
import type { Ending } from './ending';

/**
 * Stops the run once no step has moved for this long, and returns a function that stops the watch.
 * A step moves once when it is paused, once when its deletion begins and once when it is gone. So retries,
 * changing error messages and the Pods that a controller keeps making do not keep a run alive.
 */
export function watchForStall(
  journal: Journal,
  clock: Clock,
  stallMs: number,
  stop: (ending: Ending) => void,
): () => void {
  const onStall = (): void => {
    // A run that has lost sight of the cluster says so in its message.
    const stalled = `Nothing moved for ${stallMs / 1000} s.`;
    const message = journal.run.message ? join([stalled, journal.run.message]) : stalled;
    stop({ status: 'stalled', message });
  };
  const approved = new Set(journal.run.steps.map(({ ref }) => ref.uid));
  const reached = new Set<string>();
  let read = journal.events.length;
  let cancelTimer = clock.after(stallMs, onStall);

  const unsubscribe = journal.subscribe(() => {
    const { size } = reached;
    for (const event of journal.events.slice(read)) {
      if (event.type !== 'step' || !approved.has(event.uid)) continue;
      const milestone = milestoneOf(event);
      if (milestone) reached.add(`${event.uid} ${milestone}`);
    }
    read = journal.events.length;
    if (reached.size === size) return;
    cancelTimer();
    cancelTimer = clock.after(stallMs, onStall);
  });
  return () => {
    unsubscribe();
    cancelTimer();
  };
}

function milestoneOf(step: RunEvent & { type: 'step' }): string | undefined {
  if (isOver(step)) return 'gone';
  if (step.state === 'deleting') return 'deleting';
  return step.paused ? 'paused' : undefined;
}
