import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { namespace } from '@/lib/sandbox/platforms/builders';
import { argoApplication } from '@/lib/sandbox/platforms/gitops';
import { codesOf, configMap, inOps, MANUAL, underGitOps } from '../../support/gitops';
import { resource } from '../../support/manifests';
import { installed, record, withReleases } from '../helm/releases';

const settings = configMap('settings');
const SYNC = { operation: { sync: {} } };
const OVERRIDE = { override: ['in-progress' as const] };

async function syncing(source: KubeObject[], spec = {}) {
  const app = argoApplication(inOps('app'), source, spec);
  const world = await underGitOps([app]);
  await world.patch(app, SYNC);
  return { ...world, app };
}

describe('a sync that is in progress', () => {
  it('is waited out where the run suspends its Application', async () => {
    const { app, plan, start, ended, sent, patch, clock } = await syncing([settings]);
    const { id, blockers, warnings } = await plan([app]);
    expect([blockers, codesOf(warnings)]).toEqual([[], ['may-return']]);
    const run = await start(id);
    await clock.advance(60_000);
    expect(sent()).toEqual(['patch app']);
    await patch(app, { operation: null });
    expect((await ended(run)).status).toBe('done');
  });

  it('blocks a plan of the Application, an object or its namespace if it was started by hand', async () => {
    const { app, plan, patch } = await syncing([settings], MANUAL);
    for (const target of [app, settings, namespace('shop')]) {
      expect((await plan([target])).blockers).toMatchObject([
        { code: 'in-progress', cause: { name: 'app' }, override: 'in-progress' },
      ]);
    }
    await patch(app, { operation: null });
    expect((await plan([app])).blockers).toEqual([]);
  });

  it('blocks if the Application is already being deleted, and so cannot be suspended', async () => {
    const { app, plan, tryDelete, clock } = await syncing([settings]);
    await tryDelete(app);
    await clock.advance(1000);
    expect(codesOf((await plan([app])).blockers)).toEqual(['in-progress']);
  });

  it('blocks if it has applied nothing yet, because the Application would prune what nobody reviewed', async () => {
    const { app, plan } = await syncing([]);
    expect(codesOf((await plan([app])).blockers)).toEqual(['in-progress']);
  });

  it('can be overridden', async () => {
    const { tearDown } = await syncing([settings], MANUAL);
    const { status, steps } = await tearDown([settings], OVERRIDE);
    expect([status, steps[0].overrides]).toEqual(['done', ['in-progress']]);
  });

  it('stops a run if it starts after the review', async () => {
    const [slow, app] = [
      resource('slow', { deletionMs: 10_000 }),
      argoApplication(inOps('app'), [settings], MANUAL),
    ];
    const { plan, start, ended, patch, sent } = await underGitOps([slow, app]);
    const id = await start((await plan([slow, app], { inOrder: true, ...OVERRIDE })).id);
    await patch(app, SYNC);
    expect(await ended(id)).toMatchObject({ status: 'blocked', blockers: [{ code: 'in-progress' }] });
    expect(sent()).toEqual(['delete slow']);
  });
});

describe.for(['pending-install', 'pending-upgrade', 'pending-rollback'])('a release that is %s', (status) => {
  const objects = [record(1, 'superseded'), record(2, status), ...installed([settings])];

  it('blocks its uninstall, and a plan of its objects, until that is overridden', async () => {
    const { planRelease, plan, run } = await withReleases(objects);
    for (const { blockers } of [await planRelease(), await plan([settings]), await plan([namespace('shop')])])
      expect(blockers).toMatchObject([{ code: 'in-progress', message: expect.stringContaining(status) }]);
    expect((await run(await planRelease(OVERRIDE))).status).toBe('done');
  });

  it('blocks its uninstall before it has any object', async () => {
    const { planRelease } = await withReleases([record(1, status)]);
    expect(codesOf((await planRelease()).blockers)).toEqual(['in-progress']);
  });

  it('does not block the deletion of that record alone, or once a later revision has ended', async () => {
    const { plan, planRelease, add } = await withReleases(objects);
    expect((await plan([record(2)])).blockers).toEqual([]);
    await add(record(3, 'failed'));
    expect((await planRelease()).blockers).toEqual([]);
  });
});
