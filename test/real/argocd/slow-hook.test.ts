import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, inject, it } from 'vitest';
import { nameRefOf } from '@/lib/sandbox/objects';
import { admin, get, tearDown, until } from '../support/cluster';
import { settled } from '../support/gitops/differential';
import { objectsOf } from '../support/gitops/objects';
import { PREFIX } from '../support/settings';
import { application, synced } from './support/managers';

describe.runIf(inject('argocd').applications)('a pre-delete hook that takes its time', () => {
  it('is waited for, and keeps the Secret that it needs until it has succeeded', async () => {
    const { prefix, meta, secret } = objectsOf('slow-hook');
    const login = secret('login');
    const envFrom = [{ secretRef: { name: login.metadata.name } }];
    const hook = {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: meta('hook', { annotations: { 'argocd.argoproj.io/hook': 'PreDelete' } }),
      spec: {
        schedulerName: `${PREFIX}-nobody`,
        restartPolicy: 'Never',
        containers: [{ name: 'hook', image: 'example.org/hook', envFrom }],
      },
    };
    const running = tearDown(await synced(application(meta('app'), [login, hook])));

    await until(hook, 'to be created', () => true);
    // Long enough for a run that has nothing to do to look for drift again.
    await delay(20_000);
    for (const object of [hook, login])
      expect((await get(object))!.metadata).not.toHaveProperty('deletionTimestamp');
    await admin.patch(nameRefOf(hook), { status: { phase: 'Succeeded' } }, 'status');

    const { code, stdout } = await running;
    expect(code, stdout).toBe(0);
    expect(await settled(prefix)).toEqual([]);
  });
});
