import { expect, it } from 'vitest';
import { realClock } from '@/lib/cluster/clock';
import { outline } from '@/lib/plan/outline';
import { namespace, secret } from '@/lib/sandbox/platforms/builders';
import { WatchedSource } from '@/lib/source/watched-source';
import { CONFIG, configReading, resource } from '../../support/manifests';
import { targetsOf, teardownOn } from '../../support/on-plane';
import { planeForFile } from '../../support/plane-for-file';
import { grantNamespace } from '../../support/rbac';

const plane = planeForFile();
const teardown = teardownOn(plane);

it('guards all that a new cluster has, apart from the default accounts and the stand-in for Crossplane', async () => {
  const source = await WatchedSource.open(plane.connect(), realClock);
  await source.synced;
  source.close();
  const { graph } = source;
  const objects = [...graph.resources()];
  const unguarded = objects.filter(
    ({ ref }) => !outline(graph, [ref]).blockers.some(({ code }) => code === 'guard-rail'),
  );
  expect(objects.length).toBeGreaterThan(150);
  const names = unguarded.filter(({ role }) => role !== 'crd').map(({ ref }) => `${ref.kind}/${ref.name}`);
  expect(new Set(names)).toEqual(
    new Set(['ServiceAccount/default', 'ValidatingWebhookConfiguration/crossplane-no-usages']),
  );
});

it('is right that nobody can delete a system priority class', async () => {
  const call = ['delete', 'priorityclass/system-node-critical'];
  const { code, answer } = await teardown.json([...call, '--yes', '--override', 'guard-rails']);
  expect([code, answer.blockers.map(({ code, override }) => [code, override])]).toEqual([
    3,
    [['guard-rail', undefined]],
  ]);
  expect((await plane.kubectl(call)).stderr).toContain('cannot be deleted');
});

it('deletes a default role only with the override', async () => {
  const call = ['delete', 'clusterrole/system:heapster', '--yes'];
  expect((await teardown.run(call)).code).toBe(3);
  expect((await teardown.run([...call, '--override', 'guard-rails'])).code).toBe(0);
  expect((await plane.kubectl(['get', call[1]!])).stderr).toContain('not found');
});

it('blocks a Secret for a person with rights in one namespace, as it does for an administrator', async () => {
  const [read, spare] = ['read', 'spare'].map((name) => secret({ name, namespace: 'keys' }));
  await plane.apply([
    namespace('keys'),
    read!,
    spare!,
    configReading('keys', { name: 'read', namespace: 'keys' }),
  ]);
  await grantNamespace(plane, 'alice', 'keys');
  const tenant = teardownOn({ kubeconfig: plane.kubeconfigFor('alice') });
  const outcomes = await Promise.all(
    [teardown, tenant].map((person) => person.json(['delete', ...targetsOf(read!), '--yes'])),
  );
  expect(outcomes).toMatchObject([
    { code: 3, answer: { blockers: [{ code: 'outside-user' }] } },
    { code: 3, answer: { blockers: [{ code: 'unseen-users' }] } },
  ]);
  const { code } = await tenant.run(['delete', ...targetsOf(spare!), '--yes', '--override', 'unseen-users']);
  expect([code, await plane.get(spare!), await plane.get(read!)]).toEqual([0, undefined, expect.anything()]);
});

it('offers commands that keep the kubeconfig, however it was named', async () => {
  const stuck = resource('stuck');
  await plane.apply([CONFIG, stuck]);
  await plane.kubectl(['annotate', ...targetsOf(stuck), 'crossplane.io/paused=true']);
  await plane.kubectl(['delete', ...targetsOf(stuck), '--wait=false']);
  const [file, other] = [plane.kubeconfigFor('admin'), plane.kubeconfig];
  for (const [flags, KUBECONFIG, start] of [
    [['--kubeconfig', file], other, `kubectl --kubeconfig=${file} --context=`],
    [[], file, `kubectl --kubeconfig=${file} --context=`],
    [[], `${file}:${other}`, `KUBECONFIG=${file}:${other} kubectl --context=`],
  ] as const) {
    const { answer } = await teardown.json(['why', ...targetsOf(stuck), ...flags], { env: { KUBECONFIG } });
    const commands = answer.findings[0].remedies.flatMap(({ commands }) => commands);
    expect(new Set(commands.map((command) => command.slice(0, start.length)))).toEqual(new Set([start]));
  }
});

it('keeps the kubeconfig in the command of a hint', async () => {
  const { stderr } = await teardown.run(['plan', 'zebra/web', '--kubeconfig', plane.kubeconfig]);
  expect(stderr).toContain(`kubectl --kubeconfig=${plane.kubeconfig} api-resources`);
});
