import { setTimeout as delay } from 'node:timers/promises';
import { describe, inject, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { nameRefOf } from '@/lib/sandbox/objects';
import { manifest } from '@/lib/sandbox/platforms/builders';
import { targetsOf } from '../../support/on-plane';
import { admin, get, plainDelete, teardown, tearDown, until, untilGone } from '../support/cluster';
import { settled } from '../support/gitops/differential';
import { objectsOf } from '../support/gitops/objects';
import { objectsWith } from '../support/gitops/set-up';
import { recordDump } from '../support/record';
import { application } from './support/managers';
import { applyRemedy } from './support/remedy';

/** Its second wave waits for a claim that is never bound. */
async function syncingForEver(scenario: string, startedBy: 'policy' | 'hand' = 'policy') {
  const { prefix, meta, configMap } = objectsOf(scenario);
  const resources = { requests: { storage: '1Mi' } };
  const spec = { storageClassName: `${prefix}-absent`, accessModes: ['ReadWriteOnce'], resources };
  const claim = manifest(BUILT_IN.volumeClaim, meta('claim'), { spec });
  const later = configMap('later', { annotations: { 'argocd.argoproj.io/sync-wave': '1' } });
  const policy = startedBy === 'hand' ? { syncPolicy: {} } : {};
  const app = await admin.create(await application(meta('app'), [claim, later], policy));
  if (startedBy === 'hand') await admin.patch(nameRefOf(app), { operation: { sync: {} } });
  await until(app, 'to wait', ({ status }) => JSON.stringify(status ?? {}).includes('waiting for healthy'));
  return { prefix, app, claim };
}

const terminateSync = (app: KubeObject) =>
  admin.patch(nameRefOf(app), { status: { operationState: { phase: 'Terminating' } } });

describe.runIf(inject('argocd').applications).concurrent('a sync that never ends', () => {
  it('holds a plain delete until the remedy is applied', async ({ expect }) => {
    const { prefix, app, claim } = await syncingForEver('syncing');
    await plainDelete(app);
    await delay(10_000);
    expect((await get(claim))!.metadata).not.toHaveProperty('deletionTimestamp');
    await recordDump('argocd/syncing', () => objectsWith(admin, prefix));

    const { findings } = (await teardown.json(['why', ...targetsOf(app)])).answer;
    expect(findings).toMatchObject([{ cause: nameRefOf(app), remedies: [{ id: 'terminate-sync' }] }]);
    await applyRemedy(findings[0]);
    await untilGone(app);
    expect(await settled(prefix)).toEqual([]);
  });

  it('holds a teardown, which says why and can finish once it has ended', async ({ expect }) => {
    const { prefix, app, claim } = await syncingForEver('waiting');
    const { answer } = await teardown.json(['delete', ...targetsOf(app), '--yes', '--timeout=30s']);
    expect(answer.warnings).toMatchObject([{ code: 'may-return', subject: nameRefOf(app) }]);
    expect(JSON.stringify(answer.steps)).toContain('A sync is still under way');
    expect((await get(claim))!.metadata).not.toHaveProperty('deletionTimestamp');
    await terminateSync(app);
    const { code, stdout } = await tearDown(app);
    expect(code, stdout).toBe(0);
    expect(await settled(prefix)).toEqual([]);
  });

  it('blocks a teardown if it was started by hand, until it has ended', async ({ expect }) => {
    const { prefix, app, claim } = await syncingForEver('manual', 'hand');
    const { blockers } = (await teardown.json(['delete', ...targetsOf(app), '--yes', '--timeout=30s']))
      .answer;
    expect(blockers).toMatchObject([{ code: 'in-progress', cause: nameRefOf(app) }]);
    expect((await get(claim))!.metadata).not.toHaveProperty('deletionTimestamp');
    await terminateSync(app);
    await until(app, 'to end its sync', ({ operation }) => !operation);
    const { code, stdout } = await tearDown(app);
    expect(code, stdout).toBe(0);
    expect(await settled(prefix)).toEqual([]);
  });
});
