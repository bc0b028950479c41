import { describe, expect, it } from 'vitest';
import { MemoryStore } from '@/lib/run/store';
import { nameRefOf } from '@/lib/sandbox/objects';
import { namespace } from '@/lib/sandbox/platforms/builders';
import { kustomization } from '@/lib/sandbox/platforms/gitops';
import { configMap, GITOPS_KINDS, inOps } from '../../support/gitops';
import { resource } from '../../support/manifests';
import { underWay } from '../state/support';
import { heldStack, machines, RIGHTS } from './support';

const UNDER_WAY = 'Another run is under way';
const HOUR = 3_600_000;
const PAIRS = [
  ['everything', 'everything'],
  ['everything', 'no Leases'],
  ['no Leases', 'everything'],
  ['no Leases', 'no Leases'],
] as const;

describe.for(PAIRS)('a run with the rights "%s", and a second with "%s"', ([firstMay, secondMay]) => {
  async function started(skewMs = 0) {
    const world = await heldStack(resource('other'));
    const first = await world.startMachine('alice', { may: RIGHTS[firstMay], skewMs });
    const id = await first.begin(world.top);
    await world.clock.advance(10_000);
    return { ...world, first, id, second: await world.startMachine('bob', { may: RIGHTS[secondMay] }) };
  }

  it.for([0, HOUR, -HOUR])('refuses the second, with clocks %i ms apart', async (skewMs) => {
    const { first, second, id, top, release, locks } = await started(skewMs);
    await expect(second.begin(top)).rejects.toMatchObject({
      code: 'conflict',
      message: expect.stringMatching(`^${UNDER_WAY}: .* by run ${id}, which alice started at \\d{4}-`),
    });
    await release();
    expect([(await first.runOf(id)).status, second.acts(), locks()]).toEqual(['done', [], []]);
  });

  it('lets the second remove something else', async () => {
    const { second, wait } = await started();
    const id = await second.begin(resource('other'));
    expect([(await wait(second.teardowns.ended(id))).status, second.notices]).toEqual(['done', []]);
  });

  it('lets the second go on at once after an interruption', async () => {
    const { first, second, top, wait, locks } = await started();
    await wait(first.teardowns.interrupt());
    expect(locks()).toEqual([]);
    await second.begin(top);
    expect(second.notices).toEqual([]);
  });

  it('lets the second finish the job once the first is killed, whatever its clock said', async () => {
    const { first, second, top, clock, release, locks } = await started(HOUR);
    first.life.kill();
    const killedAt = clock.now();
    const id = await second.begin(top);
    expect(clock.now() - killedAt).toBeLessThan(35_000);
    await release();
    expect((await second.runOf(id)).status).toBe('done');
    // Leases are beyond the rights of the one pair.
    expect(locks().length > 0).toBe(firstMay === 'everything' && secondMay === 'no Leases');
  });

  it.for(['frozen', 'cut off'])('sends nothing more when it comes back from being %s', async (fault) => {
    const { first, second, id, top, clock, wait, simulation, user } = await started();
    const thaw = fault === 'frozen' ? first.freeze() : () => (first.life.isCutOff = false);
    first.life.isCutOff = fault === 'cut off';
    await clock.advance(20_000);
    await second.begin(top);
    // The second stands still too, so that there is a delete for the first to send.
    second.freeze();
    await wait(simulation.admin.patch(nameRefOf(user), { metadata: { finalizers: [] } }));
    await clock.advance(1000);
    const sent = first.acts();
    thaw();
    await clock.advance(60_000);
    expect(first.acts()).toEqual(sent);
    expect(await first.runOf(id)).toMatchObject({
      status: 'interrupted',
      message: expect.stringContaining('so it sent nothing more'),
    });
  });

  it('does not resume or cancel a stopped run under the one that has adopted its pauses', async () => {
    const { first, second, id, top, wait, pausedObjects } = await started();
    await wait(first.teardowns.interrupt());
    const later = await second.begin(top);
    await expect(wait(first.teardowns.cancel(id))).rejects.toThrow(`by run ${later}`);
    await expect(wait(first.teardowns.resume(id))).rejects.toThrow(`by run ${later}`);
    expect(pausedObjects()).toHaveLength(2);
    await wait(second.teardowns.cancel(later));
    expect(pausedObjects()).toEqual([]);
  });

  it.for([0, 20, 45, 70, 95, 130])('lets exactly one go on if they start %i ms apart', async (gapMs) => {
    const { startMachine, top, clock, release, locks } = await heldStack();
    const both = [
      await startMachine('alice', { may: RIGHTS[firstMay], latencyMs: 20 }),
      await startMachine('bob', { may: RIGHTS[secondMay], latencyMs: 20 }),
    ];
    const plans = [await both[0]!.plan(top), await both[1]!.plan(top)];
    const outcomes: Promise<string>[] = [];
    for (const [index, machine] of both.entries()) {
      outcomes.push(
        machine.start(plans[index]!.id).then(
          () => 'started',
          ({ code }) => code,
        ),
      );
      await clock.advance(gapMs);
    }
    expect((await clock.runUntil(Promise.all(outcomes))).sort()).toEqual(['conflict', 'started']);
    await release();
    expect([both.filter((machine) => machine.acts().length > 0).length, locks()]).toEqual([1, []]);
  });
});

describe('a lock', () => {
  it('is not written by a preview, and is on no object where there can be a Lease', async () => {
    const { startMachine, top, simulation, clock, locks } = await heldStack();
    const { plan, begin } = await startMachine('alice');
    await plan(top);
    expect(simulation.requests('alice')).toEqual([]);
    await begin(top);
    await clock.advance(60_000);
    expect(new Set(locks().map(({ kind }) => kind))).toEqual(new Set(['Lease']));
  });

  it('holds again after an outage in which nobody took over', async () => {
    const { startMachine, top, clock, release } = await heldStack();
    const { begin, life, runOf } = await startMachine('alice');
    const id = await begin(top);
    life.isCutOff = true;
    await clock.advance(90_000);
    life.isCutOff = false;
    await release();
    expect((await runOf(id)).status).toBe('done');
  });

  it('is lost for good once a successor has come and been cancelled', async () => {
    const { startMachine, top, clock, wait, simulation, pausedObjects } = await heldStack();
    const [first, second] = [await startMachine('alice'), await startMachine('bob')];
    const id = await first.begin(top);
    await clock.advance(1000);
    const thaw = first.freeze();
    await wait(second.teardowns.cancel(await second.begin(top)));
    const sent = simulation.requests('alice').length;
    thaw();
    await clock.advance(60_000);
    expect([(await first.runOf(id)).status, pausedObjects()]).toEqual(['interrupted', []]);
    expect(
      simulation
        .requests('alice')
        .slice(sent)
        .filter(({ code }) => code < 300),
    ).toEqual([]);
  });

  it('is taken over at once by a process of the same store', async () => {
    const { startMachine, top, clock } = await heldStack();
    const store = { name: 'folder', runs: new MemoryStore() };
    const first = await startMachine('alice', { store });
    await first.begin(top);
    first.life.kill();
    const second = await startMachine('alice', { store });
    const killedAt = clock.now();
    await second.begin(top);
    expect(clock.now() - killedAt).toBeLessThan(1000);
  });

  it('is cleared away a day after its run was killed, by any run', async () => {
    const { startMachine, top, clock, wait, locks } = await heldStack(resource('other'));
    const first = await startMachine('alice');
    await first.begin(top);
    first.life.kill();
    const later = await startMachine('bob', { skewMs: 25 * HOUR });
    await wait(later.teardowns.ended(await later.begin(resource('other'))));
    await clock.advance(0);
    expect(locks()).toEqual([]);
  });

  it('keeps a team server from taking over what a state folder has taken', async () => {
    const { first, id, top, wait, clock, startReplica, startProcess } = await underWay();
    first.life.kill();
    const laptop = await startProcess({ storeName: 'laptop' });
    const taken = await laptop.start((await laptop.plan([top])).id);
    const replica = await startReplica({ storeName: 'cluster' });
    await clock.advance(60_000);
    expect(await wait(replica.teardowns.get(id))).toMatchObject({
      status: 'interrupted',
      message: expect.stringContaining(`by run ${taken}`),
    });
  });
});

describe('two runs under one manager', () => {
  it.for([
    ['is alive', true],
    ['was killed', false],
  ] as const)('both go on, and the cancel of one heeds whether the other %s', async ([, isAlive]) => {
    const [one, other] = [configMap('one'), configMap('other')];
    const manager = kustomization(inOps('app'), [one, other]);
    const world = await machines([namespace('ops'), namespace('shop'), manager], { kinds: GITOPS_KINDS });
    for (const object of [one, other]) await world.hold(object);
    const [first, second] = [await world.startMachine('alice'), await world.startMachine('bob')];
    const id = await first.begin(one, { suspendManagers: true });
    await world.clock.advance(5000);
    await second.begin(other, { suspendManagers: true });
    await world.clock.advance(5000);
    if (!isAlive) second.life.kill();
    expect((await world.wait(first.teardowns.cancel(id))).status).toBe('cancelled');
    expect(first.acts().filter(({ ref }) => ref.name === 'app')).toHaveLength(isAlive ? 1 : 2);
  });
});

describe('a namespace and an object in it', () => {
  const shop = namespace('shop');
  const settings = configMap('settings');
  const inShop = (_: string, kind: string, place?: string) => kind !== 'Lease' || place === 'shop';

  async function world() {
    const cluster = await machines([shop, settings]);
    const letGo = await cluster.hold(settings);
    const admin = await cluster.startMachine('admin-user');
    return { ...cluster, letGo, admin, tenant: await cluster.startMachine('tenant', { may: inShop }) };
  }

  it('do not go at once, though the run of the object can write a Lease only there', async () => {
    const { admin, tenant } = await world();
    await tenant.begin(settings);
    await expect(admin.begin(shop)).rejects.toThrow(`${UNDER_WAY}: ConfigMap/settings`);
  });

  it('stay locked once the namespace has taken its Lease along', async () => {
    const { admin, tenant, startMachine, clock, letGo, wait, locks } = await world();
    const id = await admin.begin(shop);
    await clock.advance(60_000);
    expect(locks().map(({ metadata }) => metadata.namespace)).toEqual(['default']);
    await expect((await startMachine('bob')).begin(settings)).rejects.toThrow(UNDER_WAY);
    await expect(tenant.begin(settings)).rejects.toThrow(UNDER_WAY);
    await wait(letGo());
    const { status, steps } = await wait(admin.teardowns.ended(id));
    expect([status, steps.filter(({ ref }) => ref.kind === 'Lease'), locks()]).toEqual(['done', [], []]);
  });

  describe('for someone who may only delete', () => {
    it('are refused while another run has them', async () => {
      const { admin, startMachine } = await world();
      await admin.begin(shop);
      const { begin } = await startMachine('bob', { may: RIGHTS['only delete'] });
      await expect(begin(settings)).rejects.toThrow(UNDER_WAY);
    });

    it('go with no lock, until another run appears', async () => {
      const { admin, startMachine, clock } = await world();
      const { begin, notices, acts, runOf } = await startMachine('bob', { may: RIGHTS['only delete'] });
      const id = await begin(settings);
      await clock.advance(30_000);
      expect([acts().length, notices]).toEqual([1, [expect.stringContaining('cannot see this one')]]);
      await admin.begin(settings);
      await clock.advance(6000);
      expect((await runOf(id)).status).toBe('interrupted');
    });
  });
});
