import { beforeEach, describe, expect, it } from 'vitest';
import { realClock } from '@/lib/cluster/clock';
import type { KubeObject } from '@/lib/model/kube-object';
import { nameRefOf } from '@/lib/sandbox/objects';
import { namespace } from '@/lib/sandbox/platforms/builders';
import { MOST_FOR_ONE_PERSON } from '@/lib/server/handlers/snapshots';
import { takeSnapshot } from '@/lib/snapshot/take';
import { CONFIG, resource } from '../../support/manifests';
import { inMemory } from '../../support/memory';
import { call, captureAudit, teamServer } from './support';

const inside = (team: string, name: string) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: team },
});
const [CART, LEDGER] = [inside('shop', 'shop-cart'), inside('bank-team', 'bank-ledger')];

let server: Awaited<ReturnType<typeof teamServer>>;
let audit: ReturnType<typeof captureAudit>;
beforeEach(async () => {
  const objects = [namespace('shop'), namespace('bank-team'), CART, LEDGER, CONFIG, resource('bank-subnet')];
  const { simulation, clock } = await inMemory(objects);
  clock.handOverTo(realClock);
  server = await teamServer(
    simulation.connect('server'),
    ({ user }, permission) =>
      user === 'admin' || permission.namespace === 'shop' || permission.resource === 'providerconfigs',
  );
  audit = captureAudit();
  return async () => {
    await server.app.sources.close();
    simulation.stop();
  };
});

describe('snapshots on a team server', () => {
  it('hold only what their taker may list, and tell what is gone from what is hidden', async () => {
    const [alice, admin] = [await server.as('alice'), await server.as('admin')];
    const { id, takenBy } = await alice.ask('/snapshots', {});
    expect(takenBy).toBe('alice');
    expect(audit).toMatchObject([{ action: 'snapshot.create', user: 'alice', snapshot: id }]);
    const file = await (await admin.send(`/snapshot?source=${id}`)).text();
    expect(file).toContain('shop-cart');
    expect(file).not.toContain('bank-');

    const plan = await admin.ask(`/plans?source=${id}`, { targets: [nameRefOf(CART)] });
    expect(plan.warnings).toMatchObject([{ code: 'unread' }]);
    const { graph } = (await server.app.sources.open(id)).source;
    expect(graph.resolve(nameRefOf(inside('shop', 'shop-old'))).presence).toBe('missing');
    expect(graph.resolve(nameRefOf(LEDGER)).presence).toBe('unknown');
  });

  it('show a viewer only what they may list, in the list, the banner and the download', async () => {
    const [alice, admin] = [await server.as('alice'), await server.as('admin')];
    const note = 'It is bank-ledger again';
    const whole = await admin.ask('/snapshots', { note });
    const both = await admin.ask('/snapshots', { note, targets: [CART, LEDGER].map(nameRefOf) });
    const theirs = await admin.ask('/snapshots', { note, targets: [nameRefOf(LEDGER)] });
    const listed = (await alice.ask('/snapshots')).snapshots.map(({ id }: { id: string }) => id);
    expect(listed.sort()).toEqual([whole.id, both.id].sort());
    for (const { id } of [whole, both, theirs]) {
      for (const path of ['/snapshots', '/source', '/snapshot', '/search'].map(
        (route) => `${route}?source=${id}`,
      )) {
        expect(await (await admin.send(path)).text(), path).toContain('bank-ledger');
        const answer = await alice.send(path);
        expect(answer.status, path).toBe(200);
        expect(await answer.text(), path).not.toContain('bank-');
      }
    }
  });

  it('still block where something hidden from their taker did, in every copy', async () => {
    const [alice, admin] = [await server.as('alice'), await server.as('admin')];
    const own = await alice.ask('/snapshots', {});
    const admins = await admin.ask('/snapshots', {});
    const copies = [];
    for (const { id } of [own, admins]) {
      copies.push(await alice.ask('/dumps', await (await alice.send(`/snapshot?source=${id}`)).text()));
    }
    for (const { id } of [{ id: 'live' }, own, ...copies]) {
      const blockersOf = async (target: KubeObject) =>
        (await alice.ask(`/plans?source=${id}`, { targets: [nameRefOf(target)] })).blockers;
      // This one rests on her rights alone, and would hide the loss of the other.
      const blockers = (await blockersOf(CONFIG)).filter(({ code }) => code !== 'unseen-users');
      expect(blockers, id).toMatchObject([{ subject: { name: 'default' } }]);
      expect(await blockersOf(CART), id).toEqual([]);
    }
  });

  it('are only so many for one person', async () => {
    const [alice, admin] = [await server.as('alice'), await server.as('admin')];
    const earlier = takeSnapshot(server.source, { takenBy: 'alice' });
    for (let taken = 1; taken < MOST_FOR_ONE_PERSON; taken += 1)
      await server.app.sources.snapshots.add(earlier);
    expect((await alice.send('/snapshots', {})).status).toBe(200);
    expect((await alice.send('/snapshots', {})).status).toBe(409);
    expect((await admin.send('/snapshots', {})).status).toBe(200);
  });

  it('are stored only of its own cluster, so that a file cannot pass for one', async () => {
    const [alice, admin] = [await server.as('alice'), await server.as('admin')];
    const upload = await alice.ask('/dumps?name=mine.json', await (await admin.send('/snapshot')).text());
    expect((await alice.send(`/snapshots?source=${upload.id}`, {})).status).toBe(409);
    expect((await alice.ask('/sources')).sources).toMatchObject([{ id: 'live' }, { id: upload.id }]);
    expect((await admin.ask('/sources')).sources).toMatchObject([{ id: 'live' }]);
  });

  it('say beside their findings what the taker or the reader may not list', async () => {
    const [alice, admin] = [await server.as('alice'), await server.as('admin')];
    const [narrow, whole] = [await alice.ask('/snapshots', {}), await admin.ask('/snapshots', {})];
    const caveatsFor = async (reader, { id }) => (await reader.ask(`/findings?source=${id}`)).caveats;
    expect(await caveatsFor(admin, whole)).toEqual([]);
    expect(await caveatsFor(admin, narrow)).toEqual([expect.stringContaining('Teardown could not read')]);
    expect(await caveatsFor(alice, whole)).toEqual(['What you may not list is left out.']);
  });

  it('name who added a note when they are shared again', async () => {
    const [alice, admin] = [await server.as('alice'), await server.as('admin')];
    const { id } = await alice.ask('/snapshots', { note: 'First' });
    const again = await admin.ask(`/snapshot?source=${id}`, { note: 'Second' });
    expect(again).toMatchObject({ takenBy: 'alice', note: 'Second', noteBy: 'admin' });
  });

  it('are removed only by their taker, and not stored or removed with a view-only token', async () => {
    const [alice, admin] = [await server.as('alice'), await server.as('admin')];
    const { id } = await alice.ask('/snapshots', {});
    const token = { authorization: 'Bearer token' };
    const removal = async (headers: Record<string, string>) =>
      (await call('DELETE', `/snapshots/${id}`, headers)).status;
    expect((await call('POST', '/snapshots', token, {})).status).toBe(403);
    expect((await call('POST', '/snapshot', token, {})).status).toBe(200);
    expect([await removal(token), await removal(admin.headers), await removal(alice.headers)]).toEqual([
      403, 403, 200,
    ]);
    expect((await alice.send(`/source?source=${id}`)).status).toBe(404);
  });
});
