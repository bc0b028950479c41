import { afterAll, describe, expect, inject, it } from 'vitest';
import { nameRefOf } from '@/lib/sandbox/objects';
import { releaseFlags } from '../../support/helm';
import { chartOf, helm, removeInstalled } from '../support/charts';
import { admin, get, teardown, until } from '../support/cluster';
import { HOME, PREFIX } from '../support/settings';
import { OWN } from './support/names';

const RELEASE = `${OWN}-pending`;

const named = (kind: string, ending: string, annotations?: Record<string, string>) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name: `${RELEASE}-${ending}`, namespace: HOME, annotations },
});

/** Nothing schedules it, so the upgrade waits until the scenario says that it has succeeded. */
const HOOK = {
  ...named('Pod', 'hook', { 'helm.sh/hook': 'pre-upgrade', 'helm.sh/hook-delete-policy': 'hook-succeeded' }),
  spec: {
    schedulerName: `${PREFIX}-nobody`,
    restartPolicy: 'Never',
    containers: [{ name: 'hook', image: 'example.org/hook' }],
  },
};

afterAll(() => removeInstalled(admin, RELEASE));

describe.runIf(inject('helm').helm)('an upgrade that is under way', () => {
  it('blocks the uninstall, and the same command takes what it added once it has ended', async () => {
    const [first, added] = [named('ConfigMap', 'first'), named('ConfigMap', 'added')];
    await helm(['install', RELEASE, chartOf(first), '-n', HOME]);
    const upgrading = helm(['upgrade', RELEASE, chartOf(first, added, HOOK), '-n', HOME]);
    await until(HOOK, 'to be created', () => true);

    const command = ['delete', ...releaseFlags(RELEASE, HOME), '--yes', '--timeout=2m'];
    const { blockers } = (await teardown.json(command)).answer;
    expect(blockers).toMatchObject([
      { code: 'in-progress', message: expect.stringContaining('pending-upgrade') },
    ]);
    expect(await get(first)).toBeDefined();

    await admin.patch(nameRefOf(HOOK), { status: { phase: 'Succeeded' } }, 'status');
    await upgrading;
    expect(await get(added)).toBeDefined();
    const { code, stdout, stderr } = await teardown.run(command);
    expect(code, stdout + stderr).toBe(0);
    expect([await get(first), await get(added)]).toEqual([undefined, undefined]);
  });
});
