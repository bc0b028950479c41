import { PassThrough } from 'node:stream';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { ApiError } from '@/lib/cluster/api-error';
import { realClock } from '@/lib/cluster/clock';
import type { Requester } from '@/lib/cluster/kube/api-client';
import { Reflector } from '@/lib/cluster/kube/reflector';
import { WatchHealth } from '@/lib/cluster/watch-health';
import { Problem } from '@/lib/model/problem';
import { WIDGET } from '@/lib/sandbox/platforms/catalog';

const CUT = new Problem('unreachable', 'cut');
const advance = (ms: number) => vi.advanceTimersByTimeAsync(ms);
const event = (type: string, version: number) =>
  `${JSON.stringify({ type, object: { metadata: { name: 'one', resourceVersion: String(version) } } })}\n`;

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
afterEach(() => void vi.useRealTimers());

/** A reflector on a scripted server. `log` has its requests and what it told its observer, in order. */
async function reflecting(listErrors: Error[] = []) {
  const log: string[] = [];
  const server = { body: new PassThrough(), watchError: undefined as Error | undefined };
  const client: Requester = {
    async json() {
      log.push('list');
      if (listErrors.length > 0) throw listErrors.shift();
      return { items: [], metadata: { resourceVersion: '1' } };
    },
    async exchange({ path, signal }, _timeoutMs, read) {
      const query = new URLSearchParams(path.split('?')[1]);
      log.push(
        `${query.get('timeoutSeconds') === '1' ? 'catch up' : 'watch'} from ${query.get('resourceVersion')}`,
      );
      if (server.watchError) throw server.watchError;
      const body = (server.body = new PassThrough());
      signal!.addEventListener('abort', () => body.destroy(signal!.reason));
      return read(body);
    },
    close: () => undefined,
  };
  const observer = {
    replace: () => log.push('read'),
    resume: () => log.push('resumed'),
    upsert: () => undefined,
    remove: () => undefined,
    fail: ({ message }: Error) => log.push(`failed: ${message}`),
  };
  const stopping = new AbortController();
  onTestFinished(() => stopping.abort());
  const watchHealth = new WatchHealth(realClock, 30_000);
  void new Reflector(client, WIDGET, observer, { signal: stopping.signal, watchHealth }).run((list) =>
    list(),
  );
  await advance(0);
  /** What has been logged since the last call, once this much time has passed. */
  const after = async (ms: number) => (await advance(ms), log.splice(0));
  return { server, after, watchHealth, stop: () => stopping.abort() };
}

describe('a reflector', () => {
  it('goes on from where it was cut, and is stale until the backlog has come', async () => {
    const { server, after } = await reflecting();
    server.body.write(event('ADDED', 2));
    expect(await after(0)).toEqual(['list', 'read', 'watch from 1']);
    server.body.destroy(CUT);
    expect(await after(1000)).toEqual(['failed: cut', 'catch up from 2']);
    server.body.end(Array.from({ length: 300 }, (_, index) => event('MODIFIED', 3 + index)).join(''));
    expect(await after(0)).toEqual(['catch up from 302']);
    await after(1000);
    server.body.end(event('MODIFIED', 303));
    expect(await after(0)).toEqual(['resumed', 'watch from 303']);
  });

  it('is not current by a watch that the server ends at once', async () => {
    const { server, after } = await reflecting();
    await after(0);
    server.body.end();
    expect(await after(900)).toEqual(['watch from 1']);
    server.body.end();
    expect(await after(350)).toEqual([expect.stringContaining('at once'), 'catch up from 1']);
    server.body.end();
    expect(await after(0)).toEqual([expect.stringContaining('at once')]);
  });

  it('lists again rather than skip an event that it cannot read', async () => {
    const { server, after } = await reflecting();
    await after(0);
    server.body.write('{"type":\n');
    expect(await after(1000)).toEqual([expect.stringContaining('not JSON'), 'list', 'read', 'watch from 1']);
  });

  it('takes a quiet watch for dead only once it has had a bookmark', async () => {
    const { server, after } = await reflecting();
    expect(await after(200_000)).toHaveLength(3);
    server.body.write(event('BOOKMARK', 2));
    expect(await after(60_000)).toEqual([]);
    server.body.write(event('ADDED', 3));
    expect(await after(140_000)).toEqual([]);
    expect(await after(20_000)).toEqual([expect.stringContaining('went silent'), 'catch up from 3']);
  });

  it('keeps quiet about a hiccup in its first list, but not about a lasting fault', async () => {
    const { after } = await reflecting(Array(3).fill(new ApiError(500, '', 'broken')));
    expect(await after(10_000)).toEqual([
      'list',
      'list',
      'list',
      'failed: broken',
      'list',
      'read',
      'watch from 1',
    ]);
  });

  it('waits as long as a 429 asks', async () => {
    const { server, after } = await reflecting();
    await after(0);
    server.body.destroy(new ApiError(429, '', 'later', 20_000));
    expect(await after(19_000)).toEqual(['failed: later']);
    expect(await after(12_000)).toEqual(['catch up from 1']);
  });

  it('asks ever more seldom for a kind that it may list but not watch', async () => {
    const { server, after } = await reflecting();
    server.watchError = new ApiError(403, '', 'forbidden');
    server.body.end();
    const log = await after(3_600_000);
    expect(log.filter((line) => line === 'list').length).toBeLessThan(16);
    expect(log.at(-1)).toBe('failed: forbidden');
  });
});

describe('a check of the watches', () => {
  it('waits for a quiet watch to bring its whole backlog, and never makes it stale', async () => {
    const { server, after, watchHealth } = await reflecting();
    expect(await after(31_000)).toEqual(['list', 'read', 'watch from 1']);
    expect(watchHealth.check()).toBe(false);
    expect(await after(0)).toEqual(['catch up from 1']);
    server.body.write(event('ADDED', 2));
    await after(1000);
    expect([watchHealth.check(), await after(0)]).toEqual([false, []]);
    server.body.end();
    expect([await after(0), watchHealth.check()]).toEqual([['watch from 2'], true]);
  });

  it('leaves alone a watch that has had news, and probes one before anything has to wait for it', async () => {
    const { server, after, watchHealth } = await reflecting();
    await after(60_000);
    server.body.write(event('BOOKMARK', 2));
    await after(19_000);
    expect([watchHealth.check(), await after(2000)]).toEqual([true, []]);
    expect([watchHealth.check(), await after(0)]).toEqual([true, ['catch up from 2']]);
  });

  it('gets its answer from a list where a kind is too busy ever to look caught up', async () => {
    const { server, after, watchHealth } = await reflecting();
    await after(31_000);
    expect(watchHealth.check()).toBe(false);
    const log: string[] = [];
    for (let second = 1; second <= 30; second += 1) {
      log.push(...(await after(1000)));
      server.body.end(event('MODIFIED', second).repeat(200));
    }
    log.push(...(await after(1000)));
    expect(log.slice(-4)).toEqual([expect.stringContaining('too busy'), 'list', 'read', 'watch from 1']);
    expect(watchHealth.check()).toBe(true);
  });

  it('does not wait for a watch that has said that it failed, or has been stopped', async () => {
    const [failing, stopped] = [await reflecting(), await reflecting()];
    await failing.after(31_000);
    failing.server.watchError = CUT;
    stopped.stop();
    expect(failing.watchHealth.check()).toBe(false);
    expect(await failing.after(0)).toEqual(['catch up from 1', 'failed: cut']);
    expect([failing.watchHealth.check(), stopped.watchHealth.check()]).toEqual([true, true]);
  });
});
