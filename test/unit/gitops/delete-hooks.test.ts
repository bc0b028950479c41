import { describe, expect, it } from 'vitest';
import { ARGO_FINALIZER, PRE_DELETE_FINALIZER } from '@/lib/sandbox/gitops/argo';
import { argoApplication } from '@/lib/sandbox/platforms/gitops';
import { configMap, inOps, underGitOps } from '../../support/gitops';

/** Starts the teardown of an Application. Argo CD then creates a hook, and has waited a minute for it. */
async function duringHook(annotations: Record<string, string>) {
  const app = argoApplication(inOps('app'), [configMap('settings')]);
  const world = await underGitOps([app]);
  await world.patch(app, { metadata: { finalizers: [ARGO_FINALIZER, PRE_DELETE_FINALIZER] } });
  const run = await world.start((await world.plan([app])).id);
  await world.clock.advance(1000);
  const hook = configMap('hook', {
    ...annotations,
    'argocd.argoproj.io/tracking-id': 'app:/ConfigMap:shop/hook',
  });
  await world.wait(world.simulation.admin.create(hook));
  await world.clock.advance(60_000);
  return { ...world, app, hook, run };
}

describe('an object that an Application creates while it is being deleted', () => {
  it.for([
    ['argocd.argoproj.io/hook', 'PreDelete'],
    ['helm.sh/hook', 'pre-delete'],
  ] as const)('is left to run if it has %s: %s', async ([key, value]) => {
    const { app, hook, run, sent, patch, ended, isThereLater } = await duringHook({ [key]: value });
    expect(sent().filter((act) => act.startsWith('delete'))).toEqual(['delete app']);
    await patch(app, { metadata: { finalizers: [ARGO_FINALIZER] } });
    expect((await ended(run)).status).toBe('done');
    expect(await isThereLater(hook)).toBe(false);
  });

  it('stops the run if it is no delete hook', async () => {
    const { run, ended } = await duringHook({ 'argocd.argoproj.io/hook': 'PreSync' });
    expect(await ended(run)).toMatchObject({ status: 'blocked', blockers: [{ code: 'grown' }] });
  });
});
