import type { Person } from '@/lib/model/person';
import { wordingOf } from '@/lib/model/problem';
import type { ClusterSource } from '@/lib/source/source';
import { execute, type Execution, type RunOptions } from '../execution';
import type { Journal } from '../journal/journal';
import { fenced } from '../lock/fenced';
import type { Lock } from '../lock/lock';
import type { Run } from '../run';
import { approvalIn } from '../takeover';

interface Listener {
  onCancelRequest: (id: string, person?: Person) => void;
  onEnd: () => void;
}

type LockedExecution = Execution & { lock?: Lock };

/** The runs that this process is executing. */
export class Executions {
  private readonly byId = new Map<string, LockedExecution>();
  private lastWork?: (journal: Journal) => Promise<void>;

  constructor(private readonly listener: Listener) {}

  get(id: string): LockedExecution | undefined {
    return this.byId.get(id);
  }

  /** The execution closes the journal and releases the lock when it ends. */
  begin(source: ClusterSource, journal: Journal, options: RunOptions, lock: Lock | undefined): void {
    const { id } = journal.run;
    const execution = releasing(execute(fenced(source, lock), journal, options), lock);
    this.byId.set(id, execution);
    const forget = (): void => {
      if (this.byId.get(id) === execution) this.byId.delete(id);
      this.listener.onEnd();
    };
    execution.ended.then(forget, forget);
    const giveUp = (): void => void execution.stop({ status: 'interrupted' }).catch(() => undefined);
    journal.writer.lost?.addEventListener('abort', giveUp);
    if (journal.writer.lost?.aborted) giveUp();
    journal.writer.onCancelRequest?.(({ person, approval }) => {
      if (approval === approvalIn(journal.events)?.seq) this.listener.onCancelRequest(id, person);
    });
    if (this.lastWork) void execution.stop({ status: 'interrupted' }, this.lastWork).catch(() => undefined);
  }

  /** `beforeEnding` is called for each once it sends no more. `isFinal` also stops any that begins later. */
  async interrupt(isFinal: boolean, beforeEnding?: (journal: Journal) => void): Promise<Run[]> {
    const lastWork = (journal: Journal): Promise<void> => Promise.resolve(beforeEnding?.(journal));
    if (isFinal) this.lastWork ??= lastWork;
    const stopping = [...this.byId.values()].map((execution) =>
      execution.stop({ status: 'interrupted' }, lastWork),
    );
    return (await Promise.allSettled(stopping)).flatMap((result) =>
      result.status === 'fulfilled' ? [result.value] : [],
    );
  }
}

/** It stops if the lock is lost, and has ended only once the lock is released, since the process may exit then. */
function releasing(execution: Execution, lock: Lock | undefined): LockedExecution {
  if (!lock) return execution;
  const ended = execution.ended.finally(() => lock.release());
  const stop: Execution['stop'] = (...request) => {
    execution.stop(...request).catch(() => undefined);
    return ended;
  };
  const giveUp = (): void =>
    void stop({ status: 'interrupted', message: wordingOf(lock.lost.reason) }).catch(() => undefined);
  lock.lost.addEventListener('abort', giveUp);
  if (lock.lost.aborted) giveUp();
  return { ...execution, ended, stop, lock };
}
