import { once } from 'node:events';
import http from 'node:http';
import net, { type AddressInfo } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Access } from '@/lib/server/access';
import { eventStream, MOST_UNSENT_BYTES, type EventSink, type Feed } from '@/lib/server/event-stream';
import { Limits, MOST_STREAMS } from '@/lib/server/limits';
import { dropStalledReaders } from '@/lib/server/stalled-readers';
import { listenTo, SITE } from './support';

const access = new Access({ address: { host: '127.0.0.1', port: 1 } });
const KILOBYTE = 'x'.repeat(1000);

function streamOf(feed: Feed, { limits = new Limits(1), expiresAt = undefined as number | undefined } = {}) {
  const never = new AbortController().signal;
  const viewer = { name: 'token', mayChange: false, expiresAt };
  return eventStream(
    {
      app: { access, limits, stopping: never },
      opened: { closed: never },
      request: new Request(SITE),
      viewer,
    },
    feed,
  );
}

describe('a reader that falls behind', () => {
  it('still gets every event once, in order, however many and however large', async () => {
    let starts = 0;
    const stream = streamOf(({ send, end }, lastId = 0) => {
      starts += 1;
      for (let id = lastId + 1; id <= 5000; id += 1)
        send({ id, data: id === 9 ? KILOBYTE.repeat(3000) : KILOBYTE });
      end();
      return () => undefined;
    });
    const ids = (await listenTo(stream).ended).map(({ id }) => id);
    expect(ids).toEqual(Array.from({ length: 5000 }, (_, index) => index + 1));
    expect(starts).toBeGreaterThan(3);
  });

  it('gets what follows one large event, from a feed that starts afresh each time', async () => {
    const { events } = listenTo(
      streamOf(({ send }) => {
        send({ event: 'large', data: KILOBYTE.repeat(2000) });
        send({ event: 'next', data: {} });
        return () => undefined;
      }),
    );
    await expect.poll(() => events.slice(0, 2).map(({ event }) => event)).toEqual(['large', 'next']);
  });

  it('is taken off its feed, so that what is kept for it stays within the limit', async () => {
    let sink: EventSink;
    const stop = vi.fn();
    const reader = streamOf((given) => ((sink = given), stop)).body!.getReader();
    onTestFinished(() => reader.cancel());
    await reader.read();
    for (let id = 1; id <= 50_000; id += 1) sink!.send({ id, data: KILOBYTE });
    await nextTurn();
    expect(stop).toHaveBeenCalledOnce();
    expect((await reader.read()).value!.length).toBeLessThan(MOST_UNSENT_BYTES + 2000);
  });

  it('is hung up on once it has stalled, though one that only waits for a slow answer is not', async () => {
    onTestFinished(dropStalledReaders(100));
    const responses = new Map<string, http.ServerResponse>();
    const server = http.createServer(({ url }, response) => {
      responses.set(url!, response);
      const flood = () => {
        while (url === '/stalled' && response.write(KILOBYTE.repeat(100)));
      };
      response.on('drain', flood);
      flood();
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close().closeAllConnections());
    async function ask(path: string) {
      const socket = net
        .connect((server.address() as AddressInfo).port, '127.0.0.1')
        .on('error', () => undefined);
      onTestFinished(() => void socket.destroy());
      socket.pause().write(`GET ${path} HTTP/1.1\r\nHost: x\r\n\r\n`);
      await once(server, 'request');
    }
    await ask('/waiting');
    await ask('/stalled');
    await once(responses.get('/stalled')!, 'close');
    expect(responses.get('/waiting')!.closed).toBe(false);
  });
});

describe('a stream', () => {
  it('ends when the sign-in expires, and not before', async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const stop = vi.fn();
    const { ended } = listenTo(streamOf(() => stop, { expiresAt: Date.now() + 60_000 }));
    await vi.advanceTimersByTimeAsync(59_999);
    expect(stop).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(1);
    await ended;
    expect([stop.mock.calls.length, vi.getTimerCount()]).toEqual([1, 0]);
  });

  it('is refused past the limit, until another has closed', async () => {
    const limits = new Limits(1);
    const open = () => streamOf(() => () => undefined, { limits }).body!;
    const [first, ...others] = Array.from({ length: MOST_STREAMS }, open);
    expect(open).toThrow(`over the limit of ${MOST_STREAMS} open streams`);
    await first!.cancel();
    await Promise.all([open(), ...others].map((body) => body.cancel()));
  });
});
