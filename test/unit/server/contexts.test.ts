import { describe, expect, it } from 'vitest';
import type { KubeContext } from '@/lib/cluster/kube/kube-context';
import { Problem } from '@/lib/model/problem';
import { nameRefOf } from '@/lib/sandbox/objects';
import { Access } from '@/lib/server/access';
import { IDLE_MS } from '@/lib/server/on-demand';
import { openSource } from '@/lib/server/open-source';
import { Sources } from '@/lib/server/sources';
import { installTestApp } from '../../support/app';
import { CONFIG, resource } from '../../support/manifests';
import { inMemory } from '../../support/memory';
import { call, captureAudit } from './support';

const TOKEN = { authorization: 'Bearer token' };
const SLOW = resource('slow', { deletionMs: 1.5 * IDLE_MS });
const USERS: Record<string, KubeContext['user']> = {
  home: {},
  plain: {},
  plugin: { exec: { command: 'login' } },
};

async function serve() {
  const world = await inMemory([CONFIG, SLOW]);
  const connections: string[] = [];
  const dead = new Set<string>();
  const open = async (name: string) => openSource(name, 'live', (await world.startProcess()).source);
  const sources = new Sources(await open('home'), {
    clock: world.clock,
    kubeconfig: {
      names: () => Object.keys(USERS),
      load: (name) => ({ name, namespace: 'default', server: '', cluster: {}, user: USERS[name]! }),
      async connect({ name }) {
        connections.push(name);
        if (dead.has(name)) throw new Problem('unreachable', `${name} does not answer.`);
        return open(name);
      },
    },
  });
  return { ...world, sources, connections, dead };
}

const requestWith = (headers: Record<string, string>, method = 'GET') =>
  new Request('http://127.0.0.1/', { method, headers });

describe('another context', () => {
  it('is connected to once however many ask, and is not armed', async () => {
    const { sources, connections } = await serve();
    expect((await sources.open('home')).arming).toBeUndefined();
    expect(connections).toEqual([]);
    const opened = await Promise.all([1, 2, 3].map(() => sources.open('plain')));
    expect(new Set([...opened, await sources.open('plain')]).size).toBe(1);
    expect(opened[0]!.arming).toEqual({ isArmed: false });
    expect(connections).toEqual(['plain']);
    await expect(sources.open('typo')).rejects.toThrow('There is no source named "typo"');
  });

  it('that is dead hurts no other, and can be tried again', async () => {
    const { sources, dead } = await serve();
    dead.add('plain');
    const [failed, other] = await Promise.allSettled([sources.open('plain'), sources.open('plugin')]);
    expect([failed, other]).toMatchObject([{ reason: { code: 'unreachable' } }, { value: { id: 'plugin' } }]);
    dead.clear();
    expect(await sources.open('plain')).toMatchObject({ id: 'plain' });
  });

  it.each([
    ['plain', 'GET', { 'sec-fetch-site': 'same-origin' }, true],
    ['plain', 'GET', { 'sec-fetch-site': 'same-site' }, false],
    ['plain', 'GET', { 'sec-fetch-site': 'cross-site' }, false],
    ['plain', 'GET', {}, false],
    ['plugin', 'GET', { 'sec-fetch-site': 'same-origin' }, false],
    ['plugin', 'HEAD', { 'sec-fetch-site': 'same-origin' }, false],
    ['plugin', 'GET', { authorization: 'Basic eDp5' }, false],
    ['plugin', 'GET', { authorization: 'Bearer token' }, true],
    ['plugin', 'POST', { 'sec-fetch-site': 'same-origin' }, true],
  ])('%s, asked for by a %s with %j, is connected to: %s', async (name, method, headers, connects) => {
    const { sources, connections } = await serve();
    const answer = await sources.open(name, requestWith(headers, method)).catch((error) => error);
    expect(answer).toMatchObject(connects ? { id: name } : { code: 'conflict' });
    expect(connections).toEqual(connects ? [name] : []);
  });

  it('is let go when idle, and comes back disarmed', async () => {
    const { sources, clock } = await serve();
    const opened = await sources.open('plain');
    opened.arming!.isArmed = true;
    await clock.advance(IDLE_MS - 1000);
    await sources.open('plain');
    await clock.advance(IDLE_MS - 1000);
    expect(opened.closed.aborted).toBe(false);
    await clock.advance(2000);
    expect(opened.closed.aborted).toBe(true);
    expect((await sources.open('plain')).arming).toEqual({ isArmed: false });
    expect(sources.get().closed.aborted).toBe(false);
  });

  it('is kept while a stream is open', async () => {
    const { sources, clock } = await serve();
    const { closed } = await sources.open('plain');
    installTestApp(sources);
    const stream = await call('GET', '/events?source=plain', TOKEN);
    expect(stream.status).toBe(200);
    await clock.advance(3 * IDLE_MS);
    expect(closed.aborted).toBe(false);
    await stream.body!.cancel();
    await clock.advance(IDLE_MS + 1000);
    expect(closed.aborted).toBe(true);
  });

  it('is kept while a run is under way, which stopping the server interrupts', async () => {
    const { sources, clock, wait } = await serve();
    const { teardowns, closed } = await sources.open('plain');
    // Its rehearsal runs on a clock of its own, so this one stands still meanwhile.
    const plan = await teardowns.plan([nameRefOf(SLOW)]);
    const id = await wait(teardowns.start(plan.id));
    await clock.advance(IDLE_MS + 1000);
    expect(closed.aborted).toBe(false);
    expect(await wait(sources.interrupt())).toMatchObject([{ id, status: 'interrupted' }]);
  });
});

const arm = (source: string) => call('POST', `/source/arm?source=${source}`, TOKEN, { confirmation: source });

describe('arming', () => {
  it('is one audit line, and is only for another context', async () => {
    installTestApp((await serve()).sources);
    const audit = captureAudit();
    expect(await (await arm('plain')).json()).toEqual({ isArmed: true });
    expect(audit).toMatchObject([{ action: 'context.arm', source: 'plain', outcome: 'done' }]);
    expect((await arm('home')).status).toBe(409);
  });

  it.each([
    ['--read-only', { readOnly: true }],
    ['a view-only token', { access: new Access({ address: { host: '0.0.0.0', port: 1 }, token: 'token' }) }],
  ])('is refused with %s', async (_, overrides) => {
    const { sources } = await serve();
    installTestApp(sources, overrides);
    captureAudit();
    expect((await (await arm('plain')).json()).error.code).toBe('read-only');
    expect((await sources.open('plain')).arming).toEqual({ isArmed: false });
  });
});
