import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { atOnce } from '@/lib/model/work';
import { changedFates } from '@/lib/plan/drift';
import { outline } from '@/lib/plan/outline';
import type { Warning } from '@/lib/plan/plan';
import { mergePatch } from '@/lib/sandbox/json';
import { dumpSource } from '@/lib/source/dump-source';
import { stringify } from 'yaml';
import { loopbackUrl } from '../../real/ack/support/endpoints';
import { runCli } from '../../support/cli';
import { dumped } from '../../support/dumped';
import { stepNamed } from '../../support/order';
import { parseDump } from '../../support/parse-dump';

// The suite in test/real/ack recorded these from ACK's EC2 controller and moto.
const POLICY = 'services.k8s.aws/deletion-policy';
const withPolicy = (policy: string | null) => ({ metadata: { annotations: { [POLICY]: policy } } });

/** The objects of a dump, named by the last word of their names, and with a merge patch for any of them. */
function recorded(name: string, patches: Record<string, object> = {}) {
  const text = readFileSync(`test/fixtures/recorded/ack/${name}.yaml`, 'utf8');
  const short = text.replaceAll(/(name: )tdconf-ack-[\w-]+-(vpc|gateway|routes|a|b|web|db)$/gm, '$1$2');
  return parseDump(Buffer.from(short), name)
    .filter(({ kind }) => kind !== 'Namespace')
    .map((object) => mergePatch(object, patches[object.metadata.name] ?? {}) as KubeObject);
}

async function planOf(objects: KubeObject[], ...flags: string[]) {
  const targets = objects.map(({ kind, metadata }) => `${kind}/${metadata.name}`);
  const { stdout, stderr } = await runCli(
    ['plan', '--from', '-', ...targets, '-n', objects[0]!.metadata.namespace!, ...flags, '-o', 'json'],
    { stdin: stringify({ apiVersion: 'v1', kind: 'List', items: objects }) },
  );
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout);
}

const graphOf = (objects: KubeObject[]) => dumpSource(objects, 'test').graph;
const findingsIn = (objects: KubeObject[]) => diagnose(graphOf(objects), { now: Date.parse('2100-01-01') });
const namesWith = (wanted: string, { fates }) =>
  fates.filter(({ fate }) => fate === wanted).map(({ ref }) => ref.name);

describe.for(['references', 'ids'])('a network of ACK that is joined by %s', (style) => {
  it('is planned in the order that EC2 needs, and names each resource by its ID', async () => {
    const plan = await planOf(recorded(style));
    expect(plan).toMatchObject({ blockers: [], verdict: { status: 'clean' } });
    for (const subnet of ['a', 'b']) expect(plan).toRemoveInOrder(subnet, 'routes', 'gateway', 'vpc');
    expect(plan).toRemoveInOrder('db', 'web', 'vpc');
    for (const { external } of plan.removes)
      expect(external).toEqual({
        fate: 'destroyed',
        name: expect.stringMatching(/\b(vpc|igw|rtb|subnet|sg)-[\da-f]{17}$/),
      });
  });

  it('has nothing stuck', () => {
    expect(findingsIn(recorded(style))).toEqual([]);
  });
});

describe('a retained subnet', () => {
  it('blocks a plan that destroys its route table and VPC', async () => {
    const { blockers } = await planOf(recorded('retained-subnet'));
    expect(blockers).toMatchObject([
      { code: 'kept-inside-destroyed', subject: { name: 'a' }, override: 'references' },
    ]);
    expect(blockers[0].message).toMatch(/RouteTable\/routes.* and VPC\/vpc/);
  });

  it('is warned of only once that blocker is overridden', async () => {
    const codesOf = async (...flags: string[]) =>
      (await planOf(recorded('retained-subnet'), ...flags)).warnings.map(({ code }: Warning) => code);
    expect(await codesOf()).not.toContain('kept-inside-destroyed');
    expect(await codesOf('--override', 'references')).toContain('kept-inside-destroyed');
  });

  it('does not block once those are kept too, since a kept route holds no gateway', async () => {
    const kept = withPolicy('retain');
    const plan = await planOf(recorded('retained-subnet', { routes: kept, vpc: kept }));
    expect(plan).toMatchObject({ blockers: [], verdict: { status: 'clean' } });
  });

  it('is overridden only on the steps that it holds, and strands those in a rehearsed plain delete', async () => {
    const plan = await planOf(recorded('retained-subnet'), '--override', 'references', '--rehearse');
    expect(plan.blockers).toEqual([]);
    expect(plan.removes.filter(({ overrides }) => overrides).map(({ ref }) => ref.name)).toEqual([
      'routes',
      'vpc',
    ]);
    expect(namesWith('stranded', plan.rehearsal.plain)).toEqual(expect.arrayContaining(['routes', 'vpc']));
  });
});

describe('a cycle of references', () => {
  it('has security groups that admit each other deleted together', async () => {
    const plan = await planOf(recorded('mutual-groups'), '--rehearse');
    for (const group of ['web', 'db']) {
      expect(stepNamed(plan, group).waitsFor).toEqual([]);
      expect(plan).toRemoveInOrder(group, 'vpc');
    }
    expect(plan).toMatchObject({ blockers: [], verdict: { status: 'clean' } });
    expect(namesWith('stranded', plan.rehearsal.plain)).toEqual([]);
  });

  it.for(['0-nat', 'z-nat'])('gives up the one that EC2 does not enforce, with %s', (name) => {
    const route = { destinationCIDRBlock: '0.0.0.0/0', natGatewayRef: { from: { name } } };
    const network = recorded('references', { routes: { spec: { routes: [route] } } });
    const nat = dumped(
      'ec2.services.k8s.aws/v1alpha1 NATGateway',
      `${network[0]!.metadata.namespace}/${name}`,
      { finalizers: ['finalizers.ec2.services.k8s.aws/NATGateway'] },
      { spec: { subnetRef: { from: { name: 'a' } } } },
    );
    const all = name < 'a' ? [nat, ...network] : [...network, nat];
    expect(outline(graphOf(all), all.map(refOf))).toRemoveInOrder(name, 'a', 'routes');
  });
});

describe('a read-only VPC that has its finalizer', () => {
  it('is not promised to be kept', async () => {
    expect(stepNamed(await planOf(recorded('read-only')), 'vpc').external).toMatchObject({
      fate: 'unknown',
      why: expect.stringContaining('ReadOnlyResources'),
    });
  });

  it('needs a new review if it was retained in the last one', () => {
    const reviewed = recorded('read-only', { vpc: withPolicy('retain') });
    const { removes } = outline(graphOf(reviewed), reviewed.map(refOf));
    const [blocker] = atOnce(changedFates(graphOf(recorded('read-only')), removes));
    expect(`${blocker?.message}`).toMatch(/was to be kept, but .* is unknown/);
  });
});

describe('a DependencyViolation', () => {
  it('is put down to what is still in the VPC, which the first remedy tears down', () => {
    const findings = findingsIn(recorded('refused'));
    expect(findings).toMatchObject([{ code: 'external-refused', subject: { name: 'vpc' } }]);
    const { id, objects } = findings[0]!.remedies[0]!;
    expect(id).toBe('teardown');
    expect(objects.map(({ name }) => name).sort()).toEqual(['a', 'b', 'db', 'gateway', 'routes', 'web']);
  });

  it('is not answered with a teardown that would leave a retained subnet in the way', () => {
    const { remedies } = findingsIn(recorded('refused', { a: withPolicy('retain') }))[0]!;
    expect(remedies.map(({ id }) => id)).not.toContain('teardown');
    expect(`${remedies[0]!.consequence}`).toContain('A policy keeps Subnet/a');
  });

  it('offers to orphan a VPC by its ID, and says that the controller may be slow to notice', () => {
    const { remedies } = findingsIn(recorded('foreign-subnet'))[0]!;
    expect(remedies.slice(0, 2).map(({ id }) => id)).toEqual(['clear-obstacle', 'orphan']);
    expect(`${remedies[1]!.consequence}`).toMatch(/VPC "vpc-[\da-f]+".*next retry/);
  });
});

describe("the suite's endpoints", () => {
  it('may be on loopback', () => {
    expect(loopbackUrl('MOTO', 'http://127.0.0.1:5000').port).toBe('5000');
  });

  it.for([
    'http://moto.invalid',
    'http://127.0.0.1.invalid',
    'http://127.0.0.1@moto.invalid',
    'http://192.0.2.1',
    '5000',
  ])('may not be %s', (value) => {
    expect(() => loopbackUrl('MOTO', value)).toThrow('loopback');
  });
});
