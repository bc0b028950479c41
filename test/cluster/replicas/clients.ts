import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { afterAll, beforeAll, describe, it } from 'vitest';
import { FolderRuns } from '@/lib/state/folder-runs';
import { hold } from '../../browser/support/holds';
import { scratchFolder } from '../../support/cli';
import { eventually, type ControlPlane } from '../../support/control-plane';
import { apiOf } from './api';
import { serve, setUp, type Server } from './setup';

const RATE_LIMIT = 200;
const LONG_RUN_MB = 20;

/** A finished run, with several times as much journal as a connection's buffers hold. */
async function storeLongRun(plane: ControlPlane, folder: string) {
  const fixture = readFileSync('test/fixtures/state/format-1/runs/stored.jsonl', 'utf8');
  const started = JSON.parse(fixture.slice(0, fixture.indexOf('\n')));
  Object.assign(started.plan, { id: 'long', cluster: await plane.admin.identify() });
  const chatter = { type: 'status', status: 'running', message: 'x'.repeat(100_000) };
  const entries = [started, ...Array(LONG_RUN_MB * 10).fill(chatter), { type: 'status', status: 'done' }];
  const writer = await new FolderRuns(folder).open('long');
  await writer.append(entries.map((entry, index) => ({ ...entry, seq: index + 1, at: started.at })));
  await writer.close();
}

/** Asks for a stream, and takes none of it. */
async function stallOn({ url, token }: Server, path: string): Promise<Socket> {
  const { host, hostname, port } = new URL(url);
  const socket = connect(Number(port), hostname).on('error', () => undefined);
  socket.write(`GET /api/v1${path} HTTP/1.1\r\nHost: ${host}\r\nAuthorization: Bearer ${token}\r\n\r\n`);
  await once(socket, 'readable');
  return socket;
}

function residentMib({ child }: Server): number {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)], { encoding: 'utf8' })) / 1024;
}

/** A server gives a stalled reader up to a minute. So that one begins with the file, and these tests come last. */
export function describeClients(plane: ControlPlane) {
  const folder = scratchFolder();
  let server: Server;
  let stalled: Socket;

  beforeAll(async () => {
    await storeLongRun(plane, folder);
    const limits = { TEARDOWN_RATE_LIMIT: String(RATE_LIMIT), TEARDOWN_MAX_UPLOAD: '1' };
    server = await serve(plane, { TEARDOWN_STATE_DIR: folder, ...limits });
    stalled = await stallOn(server, '/runs/long/events');
  });
  afterAll(async () => {
    stalled?.destroy();
    await server?.stop();
  });

  /** Each address has an allowance of its own, as it would behind a proxy. */
  async function floodUntilRefused() {
    const flooder = apiOf(server, {
      authorization: `Bearer ${server.token}`,
      'x-forwarded-for': '127.0.0.2',
    });
    for (let sent = 0; sent < 10 * RATE_LIMIT; sent += 20) {
      const answers = await Promise.all(Array.from({ length: 20 }, () => flooder.send('/runs/absent')));
      const bodies = await Promise.all(answers.map((answer) => answer.json()));
      const refused = answers.findIndex(({ status }) => status === 429);
      if (refused >= 0) return { ...bodies[refused], after: answers[refused]!.headers.get('retry-after') };
    }
  }

  describe('the clients of a server', () => {
    it('do its run no harm past its limits, and miss no event when they reconnect', async ({ expect }) => {
      const { top, live, release, store, ...scene } = await setUp(plane, 'clients', folder);
      const letGo = await hold(plane, release);
      const { id } = await server.ask('/runs', { planId: (await server.plan(top, live)).id });
      const before = await server.streamUntil(id, ({ state }) => state === 'deleting');

      for (const [path, limit] of [
        ['/plans', 'limit of 1048576 bytes'],
        ['/dumps', 'limit of 1 MiB'],
      ]) {
        const tooLarge = await server.send(path!, { padding: 'x'.repeat(2 ** 20) });
        expect([tooLarge.status, (await tooLarge.json()).error.message]).toEqual([
          413,
          expect.stringContaining(limit!),
        ]);
      }
      expect(await floodUntilRefused()).toMatchObject({
        error: { message: `This is over the limit of ${RATE_LIMIT} requests in 10 seconds.` },
        after: expect.stringMatching(/^\d+$/),
      });

      await letGo();
      await plane.waitUntilGone(release);
      const readRest = await server.stream(id, before.at(-1).seq);
      const events = [...before, ...(await readRest())];
      expect(events).toEqual(await store.read(id));
      expect(events.at(-1)).toMatchObject({ status: 'done' });
      await scene.expectFinishedBy(server);
    });

    it('cost it a fraction of their backlog while they stall', async ({ expect, onTestFinished }) => {
      const readers = 20;
      const before = residentMib(server);
      for (let opened = 0; opened < readers; opened += 1) {
        const socket = await stallOn(server, '/runs/long/events');
        onTestFinished(() => void socket.destroy());
        expect(String(socket.read(15))).toBe('HTTP/1.1 200 OK');
      }
      // By the end of a whole stream, the server has given the others all that they will take.
      const readAll = await server.stream('long');
      expect((await readAll()).at(-1)).toMatchObject({ status: 'done' });
      const perReader = (residentMib(server) - before) / readers;
      expect(perReader).toBeLessThan(LONG_RUN_MB / 2);
    });

    it('are hung up on once they have stalled', async ({ expect }) => {
      expect(String(stalled.read(15))).toBe('HTTP/1.1 200 OK');
      // A socket that is not read learns of its end only by writing, and an empty write is no sign of life.
      const isReset = () => new Promise((resolve) => stalled.write('', resolve));
      expect(await eventually('the server to hang up', isReset, 180_000)).toMatchObject({
        code: 'ECONNRESET',
      });
    });
  });
}
