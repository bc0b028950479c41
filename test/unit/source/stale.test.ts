import { describe, expect, it, vi } from 'vitest';
import { ApiError } from '@/lib/cluster/api-error';
import type { KindObserver } from '@/lib/cluster/cluster';
import { upToDate } from '@/lib/source/up-to-date';
import { slowDown } from '../../support/manifests';
import { cluster, walked } from '../../support/runs';

const CUT = new Error('the watch was cut');
const refusal = (status: number) => new ApiError(status, '', `it answered ${status}`);

/** A run that has deleted `user`, after which a kind fails with these errors. */
async function runAfter(kindName: string, errors: Error[]) {
  const { top } = walked();
  const observers: KindObserver[] = [];
  const world = await cluster([top], (real) => ({
    follow(kind, observer, options) {
      if (kind.kind === kindName) observers.push(observer);
      real.follow(kind, observer, options);
    },
  }));
  const id = await world.start((await world.plan([top])).id);
  await world.clock.advance(1000);
  expect([world.deleted(), observers.length > 0]).toEqual([['user'], true]);
  for (const error of errors) for (const observer of observers) observer.fail(error);
  await world.clock.advance(60_000);
  const resume = () => observers.forEach((observer) => observer.resume!());
  return { ...world, id, resume, run: await world.teardowns.get(id) };
}

describe('a run while one kind is stale', () => {
  it.for(['Widget', 'ConfigMap', 'Role', 'ProviderConfig', 'ClusterUsage', 'XEKS', 'Namespace'])(
    'sends nothing while a %s could have come unseen',
    async (kind) => {
      const { run, deleted, resume, ended, id } = await runAfter(kind, [CUT]);
      expect([run.status, deleted()]).toEqual(['running', ['user']]);
      expect(run.message).toContain(CUT.message);
      resume();
      expect((await ended(id)).status).toBe('done');
    },
  );

  it.for([
    { kind: 'Event', errors: [CUT], status: 'done' },
    { kind: 'Widget', errors: [500, 500, 500].map(refusal), status: 'done' },
    { kind: 'Widget', errors: [500, 500].map(refusal), status: 'running' },
    { kind: 'Widget', errors: [429, 429, 429].map(refusal), status: 'running' },
    { kind: 'Widget', errors: [CUT, CUT, CUT], status: 'running' },
    { kind: 'ClusterUsage', errors: [500, 500, 500].map(refusal), status: 'running' },
    { kind: 'Subnet', errors: [500, 500, 500].map(refusal), status: 'running' },
  ])(
    'goes on only without what cannot matter or is not served: $kind, $errors',
    async ({ kind, errors, status }) => {
      expect((await runAfter(kind, errors)).run.status).toBe(status);
    },
  );

  it('still says why when it times out', async () => {
    const { ended, id } = await runAfter('Widget', [CUT]);
    expect(await ended(id)).toMatchObject({
      status: 'timed-out',
      message: expect.stringContaining(CUT.message),
    });
  });
});

describe('a single act while a kind is stale', () => {
  it('is refused with the reason, unless the watch is back in time', async () => {
    const { source, wait, clock, resume } = await runAfter('Widget', [CUT]);
    await expect(wait(upToDate(source))).rejects.toThrow(/widgets.example.org .*nothing was changed.*cut/);
    clock.after(5000, resume);
    await expect(wait(upToDate(source))).resolves.toBeUndefined();
  });
});

describe('a watch that is quiet, and may be silent', () => {
  async function withQuietWatch() {
    const { top } = walked();
    const world = await cluster([top]);
    const watch = { probes: 0, probe: () => void (watch.probes += 1) };
    const answer = () => world.source.watchHealth.markCurrent(watch);
    answer();
    await world.clock.advance(3_600_000);
    return { ...world, top, watch, answer };
  }

  it('is probed only once a delete is due, which waits for its answer', async () => {
    const { top, watch, answer, start, plan, ended, deleted, clock } = await withQuietWatch();
    const { id } = await plan([top]);
    expect(watch.probes).toBe(0);
    await start(id);
    await clock.advance(20_000);
    expect([watch.probes > 0, deleted()]).toEqual([true, []]);
    answer();
    expect((await ended(id)).status).toBe('done');
  });

  it('is probed ahead of the deletes that may follow one, and no longer than the run lasts', async () => {
    const { top, user } = walked();
    slowDown(user, 25_000);
    const { source, clock, start, plan, ended } = await cluster([top]);
    const watch = { probe: () => void clock.after(1000, () => source.watchHealth.markCurrent(watch)) };
    const check = vi.spyOn(source.watchHealth, 'check');
    source.watchHealth.markCurrent(watch);
    // Too fresh for the first delete to probe it, and too old by the next.
    await clock.advance(10_000);
    expect((await ended(await start((await plan([top])).id))).status).toBe('done');
    expect(new Set(check.mock.results.map(({ value }) => value))).toEqual(new Set([true]));
    check.mockClear();
    await clock.advance(60_000);
    expect(check).not.toHaveBeenCalled();
  });

  it('holds a single act too', async () => {
    const { source, answer, wait, clock } = await withQuietWatch();
    await expect(wait(upToDate(source))).rejects.toThrow('not answering, so nothing was changed');
    clock.after(32_000, answer);
    await expect(wait(upToDate(source))).resolves.toBeUndefined();
  });
});

describe('a DELETE that keeps failing', () => {
  it('is sent ever more seldom', async () => {
    const { top } = walked();
    const times: number[] = [];
    const world = await cluster([top], () => ({
      delete({ name }) {
        if (name === 'user') times.push(world.clock.now());
        return Promise.reject(refusal(500));
      },
    }));
    await world.start((await world.plan([top])).id, 3_600_000);
    await world.clock.advance(600_000);
    const gapBefore = (index: number) => times.at(index)! - times.at(index - 1)!;
    expect(gapBefore(15)).toBeLessThan(6000);
    expect(gapBefore(-1)).toBeGreaterThan(25_000);
  });
});

describe('a throttled DELETE', () => {
  it('is not sent again before its Retry-After', async () => {
    const { top } = walked();
    let tries = 0;
    const { start, plan, clock } = await cluster([top], () => ({
      delete() {
        tries += 1;
        return Promise.reject(new ApiError(429, 'TooManyRequests', 'later', 30_000));
      },
    }));
    await start((await plan([top])).id);
    await clock.advance(45_000);
    expect(tries).toBe(2);
  });
});
