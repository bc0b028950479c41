import { describe, expect, it } from 'vitest';
import { ApiError } from '@/lib/cluster/api-error';
import type { KubeObject } from '@/lib/model/kube-object';
import { rehearse } from '@/lib/rehearse/rehearse';
import { GITOPS } from '@/lib/sandbox/gitops/kinds';
import { providerConfig } from '@/lib/sandbox/platforms/builders';
import {
  applicationSet,
  argoApplication,
  helmRelease,
  kubernetesObject,
  kustomization,
  resourceSet,
} from '@/lib/sandbox/platforms/gitops';
import { codesOf, configMap, inOps, MANUAL, underGitOps } from '../../support/gitops';
import { resource } from '../../support/manifests';

const SUSPEND = { suspendManagers: true };
const here = providerConfig(GITOPS.objectConfig, { name: 'here' });
const settings = configMap('settings');
const app = (...source: KubeObject[]) => argoApplication(inOps('app'), source);
const flux = (...source: KubeObject[]) => kustomization(inOps('app'), source);

const CHAINS: [string, (target: KubeObject) => KubeObject, string[]][] = [
  ['an Application', app, ['app']],
  ['an app of apps', (target) => argoApplication(inOps('root'), [app(target)]), ['root', 'app']],
  ['an ApplicationSet', (target) => applicationSet(inOps('root'), [app(target)]), ['root', 'app']],
  ['a Kustomization', flux, ['app']],
  ['nested Kustomizations', (target) => kustomization(inOps('root'), [flux(target)]), ['root', 'app']],
  [
    'a HelmRelease',
    (target) => kustomization(inOps('root'), [helmRelease(inOps('app'), [target])]),
    ['root', 'app'],
  ],
  ['a ResourceSet', (target) => resourceSet(inOps('app'), [target]), ['app']],
  [
    'a Kustomization of a ResourceSet',
    (target) => resourceSet(inOps('root'), [flux(target)]),
    ['root', 'app'],
  ],
  ['an Object', (target) => kubernetesObject({ name: 'app' }, here, target), ['app']],
];

describe.for(CHAINS)('a target under %s', ([, top, chain]) => {
  it('is blocked, with both ways out, because a plain delete is undone', async () => {
    const { plan, tryDelete, isThereLater, graph, clock } = await underGitOps([here, top(settings)]);
    const blocked = await plan([settings]);
    expect(blocked.blockers).toMatchObject([
      { code: 'managed', cause: { name: 'app' }, include: {}, suspend: chain.map((name) => ({ name })) },
    ]);
    const futures = await rehearse(graph, await plan([settings], SUSPEND), clock.now());
    expect([futures.plan.summary, futures.plain.summary]).toEqual(['All 1 gone, in order.', '1 made again.']);
    expect(await tryDelete(settings)).toBe(true);
    expect(await isThereLater(settings)).toBe(true);
  });

  it('stays gone once they are suspended from the top down, and the run says how to resume them', async () => {
    const { tearDown, sent, isThereLater, simulation, wait } = await underGitOps([here, top(settings)]);
    const run = await tearDown([settings], SUSPEND);
    expect(run.status).toBe('done');
    expect(sent()).toEqual([...chain.map((name) => `patch ${name}`), 'delete settings']);
    expect(await isThereLater(settings)).toBe(false);
    expect(run.suspended?.map(({ ref }) => ref.name)).toEqual(chain.toReversed());
    for (const { ref, resume } of run.suspended!)
      await wait(simulation.admin.patch(ref, JSON.parse(resume.split("'")[1]!)));
    expect(await isThereLater(settings)).toBe(true);
  });

  it('is adopted by a run with no journal, but only its own run puts every setting back', async () => {
    const slow = resource('slow', { deletionMs: 60_000 });
    const world = await underGitOps([here, top(slow)]);
    const specs = () =>
      world.simulation
        .objects()
        .filter(({ metadata }) => chain.includes(metadata.name))
        .map(({ spec }) => spec);
    const before = specs();
    const waitsLonger = resource('user', { needs: { subnetRef: slow }, deletionMs: 60_000 });
    await world.wait(world.simulation.apply([waitsLonger]));
    const first = await world.ended(
      await world.start((await world.plan([slow, waitsLonger], SUSPEND)).id, 5000),
    );
    expect(first).toMatchObject({ status: 'timed-out', suspended: { length: chain.length } });

    const { plan, start, teardowns } = await world.startProcess();
    const id = await start((await plan([slow, waitsLonger])).id);
    await world.clock.advance(70_000);
    expect(await world.wait(teardowns.previewCancel(id))).toEqual([]);
    expect(await world.wait(teardowns.cancel(id))).toMatchObject({
      status: 'cancelled',
      suspended: first.suspended,
    });

    const preview = await world.wait(world.teardowns.previewCancel(first.id));
    expect(preview[0]).toMatchObject({ ref: { name: 'app' }, recreates: [{ name: 'slow' }] });
    expect(await world.wait(world.teardowns.cancel(first.id))).toMatchObject({
      status: 'cancelled',
      suspended: [],
    });
    expect(specs()).toEqual(before);
    expect(JSON.stringify(world.simulation.objects())).not.toContain('suspended-by');
  });
});

describe('a suspension', () => {
  it('is in the journal before it is sent, with the earlier value', async () => {
    const { tearDown, store } = await underGitOps([app(settings)]);
    const events = await store.read((await tearDown([settings], SUSPEND)).id);
    expect(events.filter(({ type }) => type === 'intent')).toMatchObject([
      { action: 'suspend', previous: '{"prune":true,"selfHeal":true}' },
      { action: 'delete' },
    ]);
  });

  it('does not hold while a sync is under way', async () => {
    const { patch, plan, start, ended, teardowns, sent, clock } = await underGitOps([app(settings)]);
    await patch(app(), { operation: { sync: {} } });
    const id = await start((await plan([settings], SUSPEND)).id);
    await clock.advance(30_000);
    expect(sent()).toEqual(['patch app']);
    expect((await teardowns.get(id)).steps[0]?.detail).toContain('A sync is still under way');
    await patch(app(), { operation: null });
    expect((await ended(id)).status).toBe('done');
  });

  it.for([app, flux])('does not hold until the controller has answered (%#)', async (manager) => {
    const { tearDown, sent } = await underGitOps([manager(settings)], (real) => ({
      follow(kind, observer, options) {
        const seen = new Set<unknown>();
        // Only the first change of each object gets through, which is the suspension itself.
        const upsert = (object: KubeObject) =>
          seen.has(object.metadata.uid) || (seen.add(object.metadata.uid), observer.upsert(object));
        real.follow(kind, { ...observer, upsert }, options);
      },
    }));
    const run = await tearDown([settings], SUSPEND);
    expect(sent()).toEqual(['patch app']);
    expect(run.steps[0]?.detail).toContain('has not answered yet');
  });

  it('needs the right to patch, and fails the run if it is refused all the same', async () => {
    const denied = await underGitOps([app(settings)], () => ({ can: async ({ verb }) => verb !== 'patch' }));
    expect((await denied.plan([settings], SUSPEND)).blockers).toMatchObject([
      { code: 'forbidden', subject: { name: 'app' } },
    ]);
    const refusal = new ApiError(403, 'Forbidden', 'denied by policy');
    const { tearDown, sent } = await underGitOps([app(settings)], () => ({
      patch: () => Promise.reject(refusal),
    }));
    const run = await tearDown([settings], SUSPEND);
    expect(run).toMatchObject({
      status: 'failed',
      suspended: [],
      steps: [{ detail: expect.stringContaining('denied by policy') }],
    });
    expect(sent()).toEqual([]);
  });

  it("is not taken for ours after someone's own resume and suspend", async () => {
    const other = configMap('other');
    const { tearDown, patch, plan } = await underGitOps([flux(settings, other)]);
    await tearDown([settings], SUSPEND);
    await patch(flux(), { spec: { suspend: false } });
    await patch(flux(), { spec: { suspend: true } });
    const { removes, warnings } = await plan([other], SUSPEND);
    expect(removes[0]?.suspends).toBeUndefined();
    expect(codesOf(warnings)).toEqual(['may-return']);
  });

  it('is needed for what is already being deleted, and is told of once that has gone', async () => {
    const slow = resource('slow', { deletionMs: 60_000 });
    const { tryDelete, plan, tearDown, isThereLater } = await underGitOps([app(slow)]);
    expect(await tryDelete(slow)).toBe(true);
    expect(codesOf((await plan([slow])).blockers)).toEqual(['managed']);
    expect((await tearDown([slow], SUSPEND)).status).toBe('done');
    expect(await isThereLater(slow)).toBe(false);
    expect((await plan([slow])).warnings).toMatchObject([
      { code: 'absent' },
      { hint: expect.stringContaining('left it suspended') },
    ]);
  });

  it('is not lifted by a cancel while another run relies on it', async () => {
    const [one, other] = [resource('one', { deletionMs: 60_000 }), resource('other', { deletionMs: 60_000 })];
    const { plan, start, ended, teardowns, wait, clock, isThereLater } = await underGitOps([app(one, other)]);
    const first = await start((await plan([one], SUSPEND)).id);
    await clock.advance(1000);
    const second = await start((await plan([other])).id);
    expect(await wait(teardowns.cancel(first))).toMatchObject({
      status: 'cancelled',
      suspended: { length: 1 },
    });
    expect((await ended(second)).status).toBe('done');
    expect(await isThereLater(other)).toBe(false);
  });

  it('is needed for automated sync without selfHeal too', async () => {
    const manager = argoApplication(inOps('app'), [settings], {
      syncPolicy: { automated: { selfHeal: null } },
    });
    expect(codesOf((await (await underGitOps([manager])).plan([settings])).blockers)).toEqual(['managed']);
  });

  it('stays in the report when the spec is edited meanwhile', async () => {
    const slow = resource('slow', { deletionMs: 60_000 });
    const { plan, start, ended, patch, clock } = await underGitOps([flux(slow)]);
    const id = await start((await plan([slow], SUSPEND)).id);
    await clock.advance(5000);
    await patch(flux(), { spec: { interval: '1m' } });
    expect((await ended(id)).suspended).toMatchObject([
      { resume: expect.stringContaining('"suspend":false') },
    ]);
  });

  it('covers only the managers that were reviewed', async () => {
    const { plan, patch, start } = await underGitOps([argoApplication(inOps('app'), [settings], MANUAL)]);
    const { id, blockers, warnings } = await plan([settings], SUSPEND);
    expect([blockers, codesOf(warnings)]).toEqual([[], ['may-return']]);
    await patch(app(), { spec: app().spec });
    await expect(start(id)).rejects.toThrow('would bring it straight back');
  });
});
