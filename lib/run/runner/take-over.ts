import { Journal } from '../journal/journal';
import { overlapWith } from './admission';
import type { Runner } from './runner';

/** Goes on with a run whose server has gone. The executor checks for drift before it sends anything. */
export async function takeOver(runner: Runner, id: string): Promise<void> {
  const { store, executions, supervisor } = runner;
  if (await store.hasWriter(id)) return;
  const journal = new Journal(await store.open(id), runner.source.clock);
  try {
    const takeover = supervisor?.takeoverOf(journal.events);
    if (!takeover) return;
    const source = runner.actingIn(id, takeover.person);
    const overlap = overlapWith(source.graph, await runner.othersThan(id), journal.run.steps);
    await journal.begin(
      overlap
        ? { type: 'status', status: 'interrupted', message: overlap.message }
        : { type: 'status', status: 'running', ...runner.executedBy(source, takeover), takenOver: true },
    );
    if (overlap || supervisor?.isStopped) return;
    runner.hooks.witness?.tookOver({ run: id, ...takeover });
    executions.begin(source, journal, takeover);
  } finally {
    if (executions.get(id)?.journal !== journal) await journal.close();
  }
}
