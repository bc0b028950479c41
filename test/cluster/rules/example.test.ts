import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { parseRules } from '@/lib/ecosystems/rules/parse';
import { refOf } from '@/lib/model/kube-object';
import { scratchFolder } from '../../support/cli';
import { eventually } from '../../support/control-plane';
import { DOCUMENTED_RULES } from '../../support/documented-rules';
import { teardownOn } from '../../support/on-plane';
import { planeForFile } from '../../support/plane-for-file';
import { helm } from '../replicas/helm';
import { DATABASE, FINALIZER, SERVER, startOperator } from './operator';

const plane = planeForFile({
  crossplane: false,
  controllerManager: false,
  history: false,
  kinds: [SERVER, DATABASE],
});
const teardown = teardownOn(plane);
const folder = scratchFolder();
const withRules = ['--rules', path.join(folder, 'rules.yaml')];
let operator: ReturnType<typeof startOperator>;

beforeAll(async () => {
  writeFileSync(withRules[1]!, DOCUMENTED_RULES);
  const labels = { app: 'db' };
  const template = { metadata: { labels }, spec: { containers: [{ name: 'a', image: 'db-operator' }] } };
  const workload = await plane.admin.create({
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'db-operator', namespace: 'default' },
    spec: { selector: { matchLabels: labels }, template },
  });
  await plane.admin.patch(refOf(workload), { status: { replicas: 1, readyReplicas: 1 } }, 'status');
  operator = startOperator(plane.admin);
});
afterAll(() => operator.stop());

/** Makes a namespace with a Database on the Server `main`, and the Server `archive`, which is retained. */
async function shop(namespace: string) {
  const create = ({ apiVersion, kind }, name: string, spec: object) =>
    plane.admin.create({ apiVersion, kind, metadata: { name, namespace, finalizers: [FINALIZER] }, spec });
  await plane.admin.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
  const main = await create(SERVER, 'main', { password: 'marker-password' });
  await create(SERVER, 'archive', { onDelete: 'Retain' });
  const orders = await create(DATABASE, 'orders', { host: 'main' });
  await eventually('the servers', async () =>
    (await plane.admin.list(SERVER, namespace)).every(({ status }) => status),
  );
  return { main, orders };
}

it.each(['plan', 'delete'])('has %s tell of a rule for a misspelt kind', async (command) => {
  const file = path.join(folder, 'misspelt.yaml');
  writeFileSync(file, DOCUMENTED_RULES.replace('[Server.db.', '[Servers.db.'));
  const { stderr } = await teardown.run([command, 'server/none', '--rules', file]);
  expect(stderr).toContain('Your rules name Servers.db.example.org, which this cluster does not have.');
  expect((await teardown.run([command, 'server/none', ...withRules])).stderr).not.toContain('Your rules');
});

it('tears down in order, and reports what became of each server', async () => {
  const { main } = await shop('one');
  const command = [
    'delete',
    'server/main',
    'server/archive',
    'database/orders',
    '-n',
    'one',
    '--yes',
    ...withRules,
  ];

  await plane.admin.patch(refOf(main), { spec: { locked: true } });
  const blocked = await teardown.run(command);
  expect(blocked.stdout + blocked.stderr).toContain('deletion protection on (spec.locked)');
  expect((await plane.get(main))?.metadata.deletionTimestamp).toBeUndefined();

  await plane.admin.patch(refOf(main), { spec: { locked: false } });
  const { code, answer, stderr } = await teardown.json(command);
  expect(code, stderr).toBe(0);
  expect(operator.deletedEarly).not.toContain('srv-one-main');
  expect([...operator.cloud].filter((id) => id.includes('-one-'))).toEqual(['srv-one-archive']);
  expect(JSON.stringify(answer)).toContain('{"name":"srv-one-main","fate":"destroyed"}');
  expect(JSON.stringify(answer)).toContain('{"name":"srv-one-archive","fate":"kept"}');
  expect(JSON.stringify(answer)).not.toContain('"fate":"unknown"');
});

it('says why a server is stuck, also to a teammate who has only a snapshot', async () => {
  const { main, orders } = await shop('two');
  const why = ['why', 'server/main', '-n', 'two'];
  const env = { TEARDOWN_RULES: folder };
  async function expectFinding(finding: object) {
    const taken = await teardown.run(['snapshot', 'server/main', '-n', 'two', '--no-messages'], { env });
    expect(taken.stdout).not.toMatch(/marker-password|424242424242/);
    const elsewhere = await teardown.json([...why, '--from', '-'], { stdin: taken.stdout });
    for (const { answer } of [await teardown.json(why, { env }), elsewhere])
      expect(answer.findings).toMatchObject([finding]);
  }

  operator.backingUp.add('srv-two-main');
  await plane.admin.delete(refOf(main));
  await expectFinding({ code: 'held-by-dependent', cause: { name: 'orders' } });
  expect((await teardown.run(why, { env })).stdout).toContain(`--rules=${folder} `);

  await plane.admin.delete(refOf(orders));
  await eventually('the refusal', async () => JSON.stringify(await plane.get(main)).includes('backup'));
  await expectFinding({ code: 'known-error', summary: expect.stringContaining('during a backup') });
});

it('is a value of the chart', async () => {
  const { stdout, stderr } = await helm(plane, 'template', 'ruled', { rules: parse(DOCUMENTED_RULES).rules });
  const manifests = parseAllDocuments(stdout).map((document) => document.toJS());
  const [configMap, deployment] = ['ConfigMap', 'Deployment'].map((kind) =>
    manifests.find((one) => one.kind === kind),
  );
  expect(stderr).not.toContain('Error');
  expect(parseRules(configMap.data['rules.yaml'], 'chart')).toEqual(parseRules(DOCUMENTED_RULES, 'manual'));
  const { containers, volumes } = deployment.spec.template.spec;
  expect(volumes).toContainEqual({ name: 'rules', configMap: { name: configMap.metadata.name } });
  expect(containers[0].volumeMounts).toContainEqual({ name: 'rules', mountPath: '/rules', readOnly: true });
  expect(containers[0].args).toContain('--rules=/rules/rules.yaml');
});
