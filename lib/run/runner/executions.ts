import type { Person } from '@/lib/model/person';
import type { ClusterSource } from '@/lib/source/source';
import { execute, type Execution, type RunOptions } from '../execution';
import type { Journal } from '../journal/journal';
import type { Run } from '../run';
import { approvalIn } from '../takeover';

interface Listener {
  onCancelRequest: (id: string, person?: Person) => void;
  onEnd: () => void;
}

/** The runs that this process is executing. */
export class Executions {
  private readonly byId = new Map<string, Execution>();
  private lastWork?: (journal: Journal) => Promise<void>;

  constructor(private readonly listener: Listener) {}

  get(id: string): Execution | undefined {
    return this.byId.get(id);
  }

  /** The execution closes the journal when it ends. */
  begin(source: ClusterSource, journal: Journal, options: RunOptions): void {
    const { id } = journal.run;
    const execution = execute(source, journal, options);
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
