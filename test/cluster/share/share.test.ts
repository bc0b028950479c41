import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Ref } from '@/lib/model/ref';
import { nameRefOf } from '@/lib/sandbox/objects';
import { namespace } from '@/lib/sandbox/platforms/builders';
import { separateRoots } from '@/lib/sandbox/platforms/topologies';
import { runCli, scratchFolder } from '../../support/cli';
import { withMoreContexts } from '../../support/contexts';
import { eventually } from '../../support/control-plane';
import { planeForFile } from '../../support/plane-for-file';
import { auditLinesIn, startServer } from '../../support/server';
import { ask, read, send, type Server } from './client';
import { DECOY, MARKED, MARKED_KINDS, MARKERS, markersIn, STUCK, VAULT } from './markers';

const plane = planeForFile({ kinds: MARKED_KINDS });
const folder = scratchFolder();
const env = { TEARDOWN_STATE_DIR: path.join(folder, 'state') };

let server: Server;
let contexts: ReturnType<typeof withMoreContexts>;

async function kubectl(args: string, stdin?: string) {
  const { code, stdout, stderr } = await plane.kubectl(args.split(' '), { stdin });
  expect(code, stderr).toBe(0);
  return stdout;
}

const idsFound = async (query: string, source = ''): Promise<string[]> =>
  (await ask(server, `search?q=${query}&source=${source}`)).matches.map(({ id }: { id: string }) => id);

beforeAll(async () => {
  contexts = withMoreContexts(plane, 'alice');
  server = await startServer({ args: ['--kubeconfig', contexts.kubeconfig], env });
});
afterAll(() => server?.stop());

describe('other contexts', () => {
  it('are listed without connecting, and a browser’s GET runs no plugin', async () => {
    expect((await ask(server, 'sources')).sources).toMatchObject([
      { id: 'test-cluster', isDefault: true },
      { id: 'prod', isOpen: false },
      { id: 'dead', isOpen: false },
    ]);
    const signIn = await fetch(`${server.url}/?token=${server.token}`, { redirect: 'manual' });
    const cookie = signIn.headers.get('set-cookie')!.split(';')[0]!;
    for (const site of ['cross-site', 'same-origin']) {
      const answer = await fetch(`${server.url}/api/v1/graph?source=prod`, {
        headers: { cookie, 'sec-fetch-site': site },
      });
      expect(answer.status).toBe(409);
    }
    expect(contexts.pluginRuns()).toBe(0);
    expect(await plane.audit('alice')).toEqual([]);
  });

  it('explain a dead one, and connect once however many ask', async () => {
    await kubectl('create clusterrolebinding alice --clusterrole=cluster-admin --user=alice');
    await eventually('the binding', () =>
      plane
        .connect('admin')
        .as({ user: 'alice', groups: [] })
        .can({ verb: 'list', type: namespace('any') }),
    );
    const dead = await send(server, 'source/connect?source=dead', {});
    expect([dead.status, (await dead.json()).error.code]).toEqual([502, 'unreachable']);
    const answers = await Promise.all([1, 2, 3].map(() => ask(server, 'source/connect?source=prod', {})));
    for (const answer of answers)
      expect(answer).toMatchObject({ cluster: { user: 'alice' }, readOnly: true });
    const greetings = async () =>
      (await plane.audit('alice')).filter(({ resource }) => resource === 'selfsubjectreviews');
    await eventually('the audit log', async () => (await greetings()).length > 0);
    expect(await greetings()).toHaveLength(1);
    expect(contexts.pluginRuns()).toBe(1);
  });

  it('change nothing until they are armed by name', async () => {
    const target = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'armed', namespace: 'default' } };
    await plane.admin.create(target);
    await eventually('the target', async () => (await idsFound('configmap/armed', 'prod')).length > 0);
    const { id: planId } = await ask(server, 'plans?source=prod', { targets: [nameRefOf(target)] });
    const statusOf = async (route: string, body: object) =>
      (await send(server, `${route}?source=prod`, body)).status;

    expect(await statusOf('runs', { planId })).toBe(403);
    expect(await statusOf('source/arm', { confirmation: 'yes' })).toBe(400);
    expect(await statusOf('source/arm', { confirmation: 'prod' })).toBe(200);
    expect(await statusOf('source/disarm', {})).toBe(200);
    expect(await statusOf('runs', { planId })).toBe(403);
    expect((await plane.audit('alice')).filter(({ isWrite }) => isWrite)).toEqual([]);

    expect(await statusOf('source/arm', { confirmation: 'prod' })).toBe(200);
    expect(await statusOf('runs', { planId })).toBe(200);
    await plane.waitUntilGone(target);
    const armings = auditLinesIn(server.output.stdout).filter(({ action }) => action === 'context.arm');
    expect(armings.map(({ outcome }) => outcome)).toEqual(['refused', 'done', 'done']);
  });
});

describe('marker secrets', () => {
  it('reach no answer, stream, export, snapshot, file or log', async () => {
    await plane.apply([namespace(VAULT)]);
    const list = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: MARKED });
    await kubectl('apply -f -', list);
    await plane.admin.delete(nameRefOf(STUCK));
    const dump = await kubectl('get -f - -o json', list);
    expect(markersIn(dump)).toEqual(MARKERS);
    expect(dump).toContain('last-applied-configuration');
    await eventually('the marked objects', async () => {
      const { matches } = await ask(server, `search?q=${DECOY}`);
      return MARKED.every(({ kind }) => matches.some(({ ref }: { ref: Ref }) => ref.kind === kind));
    });

    const seen: Record<string, string> = {};
    const see = async (route: string, body?: unknown, until?: RegExp) =>
      (seen[route] = await read(send(server, route, body), until));
    async function seeCommand(...args: string[]) {
      const { stdout, stderr } = await runCli([...args, '--kubeconfig', plane.kubeconfig], { env });
      seen[`teardown ${args[0]}`] = stdout + stderr;
    }
    await eventually('the finding', async () => (await see('findings')).includes(DECOY));
    await seeCommand('snapshot');
    const vault: Ref = { apiVersion: 'v1', kind: 'Namespace', name: VAULT };
    const upload = await ask(server, 'dumps?name=vault.json', dump);
    const snapshot = await ask(server, 'snapshots', { targets: [vault] });
    for (const source of ['', upload.id, snapshot.id]) {
      const uids = await idsFound(DECOY, source);
      for (const uid of uids) await see(`resource?uid=${uid}&source=${source}`);
      await see(`search?q=${DECOY}&source=${source}`);
      await see(`events?lens=ownership&focus=${uids[0]}&source=${source}`, undefined, /event: view\n.*\n\n/);
      await see(`snapshot?source=${source}`);
    }
    for (const lens of ['finalizers', 'ownership']) await see(`graph?lens=${lens}&filter=${DECOY}`);

    const { id } = JSON.parse(await see('plans', { targets: [vault] }));
    await see(`plans/${id}/rehearsal`, {});
    await ask(server, 'runs', { planId: id });
    await see(`runs/${id}/cancel`, {});
    await see(`runs/${id}/events`);
    for (const format of ['html', 'markdown']) {
      for (const route of ['findings', `plans/${id}`, `runs/${id}`]) {
        await see(`${route}/export?format=${format}`);
      }
    }

    const report = path.join(folder, 'report');
    await seeCommand('delete', `namespace/${VAULT}`, '--yes', '--timeout', '1s', '--report', report);
    for (const place of [env.TEARDOWN_STATE_DIR, report]) {
      const files = readdirSync(place, { recursive: true, withFileTypes: true }).filter((entry) =>
        entry.isFile(),
      );
      seen[place] = files
        .map(({ parentPath, name }) => readFileSync(path.join(parentPath, name), 'utf8'))
        .join();
    }

    for (const [place, text] of Object.entries(seen)) {
      expect(text.replaceAll('\\', ''), place).toContain(DECOY);
      expect(markersIn(text), place).toEqual([]);
    }
    const log = server.output.stdout + server.output.stderr;
    expect(log).toContain(id);
    expect(markersIn(log)).toEqual([]);
  });
});

/** Steps of one wave, like cards of one rank, come in the order in which the watches happened to deliver them. */
function unordered(value: unknown): unknown {
  const sortLists = (_: string, part: unknown) =>
    Array.isArray(part) ? part.toSorted((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b))) : part;
  return JSON.parse(JSON.stringify(value), sortLists);
}

describe('a snapshot', () => {
  it('outlives its server, and gives a teammate with no cluster the same answers', async () => {
    const edge = separateRoots({ prefix: 'edge' });
    await plane.apply(edge.objects);
    await expect(plane.admin.delete(nameRefOf(edge.eks))).rejects.toMatchObject({ status: 409 });
    const targets = [nameRefOf(edge.eks)];
    const uid = (await plane.get(edge.eks))!.metadata.uid!;
    async function answers(from: Server, source = '') {
      const { id, ...plan } = await ask(from, `plans?source=${source}`, { targets, includeUsers: true });
      const { edges, nodes } = await ask(from, `graph?lens=ownership&focus=${uid}&source=${source}`);
      const { findings } = await ask(from, `findings?uid=${uid}&source=${source}`);
      return {
        plan,
        edges,
        nodes,
        findings,
        rehearsal: await ask(from, `plans/${id}/rehearsal?source=${source}`, {}),
      };
    }
    await eventually('the refusal', async () =>
      (await ask(server, 'findings')).findings.some(({ code }: { code: string }) => code === 'in-use'),
    );
    // The path of a kubeconfig means nothing to a teammate, so a snapshot's commands leave it out.
    const live = JSON.parse(JSON.stringify(await answers(server)).replaceAll(/ --kubeconfig=\S+/g, ''));
    expect(live.findings).toMatchObject([{ code: 'in-use' }]);
    const whole = await ask(server, 'snapshots', { note: 'All of it' });
    const stack = await ask(server, 'snapshots', { targets });
    expect(stack.objects).toBeLessThan(whole.objects / 4);
    const file = await read(send(server, `snapshot?source=${stack.id}`));

    await server.stop();
    server = await startServer({ args: ['--sandbox', '--read-only'], env });
    expect(await ask(server, `source?source=${whole.id}`)).toMatchObject({
      snapshot: { note: 'All of it', takenBy: 'teardown' },
    });
    const dropped = await ask(server, 'dumps?name=edge.json', file);
    for (const source of [whole.id, dropped.id])
      expect(unordered(await answers(server, source))).toEqual(unordered(live));
  });
});
