import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { FolderRuns } from '@/lib/state/folder-runs';
import { nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { expectFreshServer, expectFreshSnapshot } from '../../support/checks/fresh-snapshot';
import { expectSafe } from '../../support/checks/safety';
import { scratchFolder } from '../../support/cli';
import { eventually, type ControlPlane } from '../../support/control-plane';
import { targetsOf, teardownOn, writesTo } from '../../support/on-plane';
import { startServer } from '../../support/server';
import { apiOf } from './api';

/** A server with a state folder, and its API. */
export async function serve(plane: ControlPlane, env: Record<string, string>) {
  const server = await startServer({ env: { KUBECONFIG: plane.kubeconfig, ...env } });
  return { ...server, ...apiOf(server, { authorization: `Bearer ${server.token}` }) };
}

export type Server = Awaited<ReturnType<typeof serve>>;

/** A claim to be walked, and the state folder of the processes that tear it down. */
export async function setUp(plane: ControlPlane, prefix: string, folder = scratchFolder()) {
  const platform = nestedPlatform({ prefix, claim: 'Background', timeScale: 0.1 });
  const live = await plane.apply(platform.objects);
  const runs = path.join(folder, 'runs');
  const store = new FolderRuns(folder);
  const env = { TEARDOWN_STATE_DIR: folder, KUBECONFIG: plane.kubeconfig };
  const args = ['delete', ...targetsOf(platform.top), '--yes'];

  /** Each write that the API server saw has an intent of its own in a journal. */
  async function expectSafeAndRecorded() {
    const events = (await Promise.all((await store.ids()).map((id) => store.read(id)))).flat();
    const approved = events.flatMap((event) => event.plan?.removes ?? event.step ?? []);
    await expectSafe(plane, { prefix, approved });
    const intents = events.flatMap(({ type, action, ref }) =>
      type === 'intent' ? `${action === 'delete' ? 'delete' : 'patch'} ${ref.uid}` : [],
    );
    for (const { verb, body } of await writesTo(plane, prefix)) {
      const write = `${verb} ${(body.preconditions ?? body.metadata).uid}`;
      assert(intents.includes(write), `No journal has the intent to ${write}.`);
      intents.splice(intents.indexOf(write), 1);
    }
  }

  async function expectAllGone() {
    assert.deepEqual(plane.cloud.remaining(`/${prefix}-`), []);
    await expectSafeAndRecorded();
  }

  return {
    ...platform,
    live,
    env,
    args,
    store,
    expectSafeAndRecorded,
    journals: () =>
      (existsSync(runs) ? readdirSync(runs) : [])
        .filter((name) => name.endsWith('.jsonl'))
        .map((name) => path.join(runs, name)),
    untilDeleting: (object) =>
      eventually(object.kind, async () => (await plane.get(object))?.metadata.deletionTimestamp),
    /** The command finishes the teardown, safely, and ends with a graph that equals a fresh list. */
    async expectCommandToFinish() {
      const report = scratchFolder();
      const { code, stderr } = await teardownOn(plane).run([...args, '--report', report], { env });
      assert.equal(code, 0, stderr);
      await expectAllGone();
      const snapshot = JSON.parse(readFileSync(path.join(report, 'snapshot.json'), 'utf8'));
      await expectFreshSnapshot(plane, snapshot, prefix);
    },
    /** The same, for a server whose run has ended. */
    async expectFinishedBy(server: Server) {
      await expectAllGone();
      await expectFreshServer(plane, () => server.ask('/snapshot'), { prefix });
    },
  };
}
