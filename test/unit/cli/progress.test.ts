import { afterEach, expect, it, vi } from 'vitest';
import { showProgress } from '@/lib/cli/text/progress';
import { formatReport } from '@/lib/cli/text/run';
import { Journal } from '@/lib/run/journal/journal';
import { resource } from '../../support/manifests';
import { cluster } from '../../support/runs';

afterEach(() => void vi.useRealTimers());

async function underWay() {
  const base = resource('base');
  const slow = resource('slow', { needs: { subnetRef: base }, deletionMs: 100_000 });
  const world = await cluster([base, slow]);
  const id = await world.start((await world.plan([base, slow])).id, 24 * 3_600_000);
  await world.clock.advance(5000);
  return { ...world, id };
}

it('says in a log what a long wait is for', async () => {
  const { id, source, teardowns, clock, ended } = await underWay();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  let log = '';
  const stream = { write: (text: string) => (log += text) } as never;
  const shown = showProgress({ source, teardowns } as never, id, { since: '', stream, withMessages: true });
  await clock.advance(60_000);
  await vi.advanceTimersByTimeAsync(1000);
  log = '';
  await vi.advanceTimersByTimeAsync(60_000);
  expect(log).toMatch(/0 of \d gone.*\n +deleting +Subnet\/slow: Held by finalizer\S+ \(for 65 s\)\n$/);
  expect(log).not.toContain('Subnet/base');
  await ended(id);
  await shown;
});

it('does not count the time after its process was killed', async () => {
  const { id, store, clock } = await underWay();
  const events = await store.read(id);
  const journal = new Journal({ events, append: async () => undefined } as never, clock);
  await clock.advance(3_600_000);
  await journal.begin({ type: 'status', status: 'cancelled' });
  expect(formatReport(journal.run, '')).toContain('gone in 0 s');
});

it.for(['resume', 'cancel'] as const)(
  'does not count the time before a %s as part of a run',
  async (verb) => {
    const { id, teardowns, clock, wait, ended } = await underWay();
    await wait(teardowns.interrupt());
    await clock.advance(3_600_000);
    await wait<unknown>(teardowns[verb](id));
    const run = verb === 'resume' ? await ended(id) : await teardowns.get(id);
    expect(formatReport(run, '')).toContain(`gone in ${verb === 'resume' ? 6 : 5} s`);
  },
);
