import { beforeAll, describe, it } from 'vitest';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { manifest, namespace } from '@/lib/sandbox/platforms/builders';
import { nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { hold } from '../../browser/support/holds';
import { expectSafe, hasPrefix } from '../../support/checks/safety';
import { eventually } from '../../support/control-plane';
import { kubeconfigVia } from '../../support/kubeconfigs';
import { targetsOf, teardownOn } from '../../support/on-plane';
import { planeForFile } from '../../support/plane-for-file';
import { everything, grant, grantNamespace } from '../../support/rbac';

const plane = planeForFile();

// Each process has a user of its own, by which the audit log tells them apart.
const USERS = ['race', 'frozen', 'lodger', 'blind'].flatMap((prefix) => [`${prefix}-a`, `${prefix}-b`]);
const kubeconfigs: Record<string, string> = {};

beforeAll(async () => {
  for (const name of USERS) {
    const { cert, key } = await plane.clientCertificate(name);
    const user = { 'client-certificate-data': btoa(cert), 'client-key-data': btoa(key) };
    kubeconfigs[name] = kubeconfigVia(plane, { user });
  }
});

const as = (user: string) => teardownOn({ kubeconfig: kubeconfigs[user]! });
const actsOf = async (user: string) => (await plane.audit(user)).filter((one) => one.isWrite && !one.isLock);
const deleting = (object) =>
  eventually('the delete', async () => (await plane.get(object))?.metadata.deletionTimestamp, 60_000);
const locksOf = async (prefix: string) =>
  (await plane.admin.list({ apiVersion: 'coordination.k8s.io/v1', kind: 'Lease' })).filter(({ metadata }) =>
    metadata.annotations?.['kube-teardown/lock']?.includes(`"actor":"${prefix}-`),
  );

async function administrators(...names: string[]) {
  await Promise.all(names.map((name) => grant(plane, { kind: 'User', name }, [everything('*')])));
}

async function heldConfigMap(prefix: string) {
  const settings = manifest(BUILT_IN.configMap, { name: 'settings', namespace: prefix });
  await plane.apply([namespace(prefix), settings]);
  return { settings, letGo: await hold(plane, settings), args: ['delete', ...targetsOf(settings), '--yes'] };
}

describe.concurrent('two runs with a state folder each', { timeout: 180_000 }, () => {
  it('lets one of two that start together go on', async ({ expect }) => {
    const users = ['race-a', 'race-b'];
    const [{ settings, letGo, args }] = await Promise.all([heldConfigMap('race'), administrators(...users)]);
    const runs = users.map((user) => as(user).run(args));
    const refused = await Promise.race(runs);
    expect(refused).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        /Another run is under way: ConfigMap\/settings .* which race-. started at/,
      ),
    });
    await deleting(settings);
    await letGo();
    expect((await Promise.all(runs)).map(({ code }) => code).sort()).toEqual([0, 1]);
    const acts = await Promise.all(users.map(actsOf));
    expect([acts.flat().map(({ verb }) => verb), await locksOf('race')]).toEqual([['delete'], []]);
  });

  it('finishes the job of a frozen run, which sends nothing when it wakes', async ({ expect }) => {
    const { objects, top, release } = nestedPlatform({ prefix: 'frozen', shape: 'v2', timeScale: 0.1 });
    await Promise.all([plane.apply(objects), administrators('frozen-a', 'frozen-b')]);
    const letGo = await hold(plane, release);
    const args = ['delete', ...targetsOf(top), '--yes'];
    const first = as('frozen-a').start([...args, '-o', 'json']);
    await deleting(release);
    first.child.kill('SIGSTOP');
    const second = as('frozen-b').start(args);
    await letGo();
    const sent = await actsOf('frozen-a');

    await eventually('the takeover', async () => (await actsOf('frozen-b')).length > 0, 120_000);
    first.child.kill('SIGCONT');
    const { status, removes, steps } = JSON.parse((await first.ended).stdout);
    expect([status, (await second.ended).code]).toEqual(['interrupted', 0]);
    expect([await actsOf('frozen-a'), await locksOf('frozen')]).toEqual([sent, []]);
    expect(plane.cloud.remaining('/frozen-')).toEqual([]);
    await expectSafe(plane, { prefix: 'frozen', approved: [...removes, ...steps], user: 'frozen-b' });
  });

  it('keeps an administrator from the namespace in which its tenant has a run', async ({ expect }) => {
    const { settings, letGo, args } = await heldConfigMap('lodger');
    await Promise.all([grantNamespace(plane, 'lodger-a', 'lodger'), administrators('lodger-b')]);
    const first = as('lodger-a').start(args);
    await deleting(settings);
    const whole = ['delete', 'namespace/lodger', '--yes'];
    expect((await as('lodger-b').run(whole)).stderr).toContain('which lodger-a started');
    expect(await actsOf('lodger-b')).toEqual([]);

    first.child.kill('SIGTERM');
    await first.ended;
    expect(await locksOf('lodger')).toEqual([]);
    const second = as('lodger-b').start(whole);
    await eventually('its lock', async () => (await locksOf('lodger')).length > 0, 60_000);
    await letGo();
    const { code, stdout } = await second.ended;
    expect([code, stdout.includes('Lease'), await locksOf('lodger')]).toEqual([0, false, []]);
  });

  it('refuses someone who has no right to Leases', async ({ expect }) => {
    const { settings, letGo, args } = await heldConfigMap('blind');
    const rules = [{ apiGroups: [''], resources: ['configmaps'], verbs: ['*'] }];
    await Promise.all([
      administrators('blind-a'),
      grant(plane, { kind: 'User', name: 'blind-b' }, rules, 'blind'),
    ]);
    const first = as('blind-a').run(args);
    await deleting(settings);
    expect((await as('blind-b').run(args)).stderr).toContain('which blind-a started');
    await letGo();
    expect([(await first).code, await actsOf('blind-b')]).toEqual([0, []]);
    expect((await actsOf('blind-a')).filter((entry) => hasPrefix('blind', entry))).toHaveLength(1);
  });
});
