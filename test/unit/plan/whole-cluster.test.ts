import { describe, expect, it } from 'vitest';
import type { Kind } from '@/lib/model/kind';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { textOf } from '@/lib/model/message';
import { atOnce } from '@/lib/model/work';
import { indexSteps, lastingSuspensionsOf } from '@/lib/plan/describe';
import { driftOf } from '@/lib/plan/drift';
import { withNodesMarked } from '@/lib/plan/emptying/idle-nodes';
import { forecastLeaks } from '@/lib/plan/emptying/leaks';
import { outline } from '@/lib/plan/outline';
import { selectedBy } from '@/lib/plan/select';
import { BUILT_IN, defineKind } from '@/lib/sandbox/kinds';
import { dumpSource } from '@/lib/source/dump-source';
import { dumped, under } from '../../support/dumped';
import { definition, deployment, finalized, rights, rule } from '../../support/operators';
import '../../support/order';

/** A source that has read every kind, apart from those in `unread`. */
function sourceOf(objects: KubeObject[], unread: Kind[] = []) {
  const source = dumpSource(objects, 'test');
  const { catalog } = source.graph;
  Object.assign(catalog, { isComplete: true });
  for (const kind of unread) catalog.set(kind, 'unread', 'forbidden');
  return source;
}

function emptying(objects: KubeObject[], excluded: KubeObject[] = [], unread?: Kind[]) {
  const source = sourceOf(objects, unread);
  const exclude = excluded.map(refOf);
  const targets = selectedBy(source, { type: 'cluster', name: 'test', exclude }, []);
  const plan = outline(source.graph, targets, { suspendManagers: true });
  const report = forecastLeaks(source.graph, plan.removes, exclude);
  return {
    plan,
    report,
    names: plan.removes.map(({ ref }) => ref.name).sort(),
    blockers: plan.blockers.map(({ code }) => code),
    left: Object.fromEntries(report.leaks.map(({ ref, reason }) => [ref.name, reason])),
    why: Object.fromEntries(report.leaks.map(({ ref, message }) => [ref.name, textOf(message)])),
  };
}

const managed = (type: string, name: string, spec = {}, metadata = {}) =>
  dumped(
    type,
    name,
    { finalizers: ['finalizer.managedresource.crossplane.io'], ...metadata },
    { spec: { forProvider: {}, providerConfigRef: { name: 'default' }, ...spec } },
  );
const bucket = (name: string, spec = {}, metadata = {}) =>
  managed('s3.aws.upbound.io/v1beta1 Bucket', name, spec, metadata);
const balancer = (place: string, metadata = {}) =>
  dumped('v1 Service', place, metadata, { spec: { type: 'LoadBalancer' } });

function volume(place: string, policy = 'Delete', metadata = {}) {
  const [namespace, name] = place.split('/');
  const claim = dumped('v1 PersistentVolumeClaim', place, metadata, { spec: { volumeName: `pv-${name}` } });
  const spec = {
    persistentVolumeReclaimPolicy: policy,
    claimRef: { namespace, name },
    csi: { volumeHandle: `vol-${name}` },
  };
  return [claim, dumped('v1 PersistentVolume', `pv-${name}`, {}, { spec })] as const;
}

const mounting = (claimName: string) => ({ volumes: [{ persistentVolumeClaim: { claimName } }] });
const podOf = (workload: KubeObject, spec = {}) =>
  dumped('v1 Pod', `${workload.metadata.namespace}/${workload.metadata.name}-0`, under(workload), { spec });

function operator(place: string, pod = {}, metadata = {}) {
  const workload = deployment(place, pod, metadata);
  return [workload, ...rights(workload.metadata.name, workload, [rule('example.com', ['widgets'])])] as const;
}

function application(name: string, applied: KubeObject[], server = 'https://kubernetes.default.svc') {
  for (const { apiVersion, kind, metadata } of applied) {
    const group = apiVersion.includes('/') ? apiVersion.split('/')[0] : '';
    const id = `${name}:${group}/${kind}:${metadata.namespace ?? ''}/${metadata.name}`;
    metadata.annotations = { ...metadata.annotations, 'argocd.argoproj.io/tracking-id': id };
  }
  const resources = applied.map(({ apiVersion, kind, metadata }) => {
    const [version, group] = apiVersion.split('/').reverse();
    return { group, version, kind, name: metadata.name, namespace: metadata.namespace, status: 'Synced' };
  });
  return dumped(
    'argoproj.io/v1alpha1 Application',
    `argocd/${name}`,
    { finalizers: ['resources-finalizer.argocd.argoproj.io'] },
    {
      spec: { destination: { server }, syncPolicy: { automated: { selfHeal: true } } },
      status: { resources },
    },
  );
}

describe('emptying a whole cluster', () => {
  it('spares a workload that may update everything, while a finalizer has no other controller', () => {
    const admin = deployment('ops/admin', mounting('state'));
    const objects = [admin, ...rights('admin', admin, [rule('*', ['*'])]), ...volume('ops/state')];
    const first = emptying([
      ...objects,
      definition('Widget'),
      finalized('example.com/v1 Widget', 'shop/one'),
    ]);
    expect([first.names, first.left]).toEqual([['one'], { one: 'unknown', 'pv-state': 'controller' }]);
    expect(emptying([...objects, balancer('shop/edge')]).names).toEqual([
      'admin',
      'edge',
      'pv-state',
      'state',
    ]);
  });

  it.for([
    ['shop', { 'gateway.networking.k8s.io/gateway-name': 'public' }],
    [
      'envoy',
      {
        'gateway.envoyproxy.io/owning-gateway-name': 'public',
        'gateway.envoyproxy.io/owning-gateway-namespace': 'shop',
      },
    ],
  ] as const)('takes or spares a Gateway together with its Service in %s', ([namespace, labels]) => {
    const gateway = dumped('gateway.networking.k8s.io/v1 Gateway', 'shop/public');
    const objects = [gateway, balancer(`${namespace}/proxy`, { labels })];
    expect(emptying(objects).names).toEqual(['proxy', 'public']);
    expect(emptying(objects, [gateway])).toMatchObject({ names: [], left: { proxy: 'excluded' } });
  });

  it.for([
    ['hostPath', 'Retain'],
    ['local', 'Delete'],
  ])('neither takes nor counts a %s volume, which goes with its node', ([source, policy]) => {
    const [claim, disk] = volume('shop/scratch', policy);
    Object.assign(disk.spec!, { csi: undefined, [source!]: { path: '/mnt/scratch' } });
    const { names, report } = emptying([claim, disk, deployment('shop/web', mounting('scratch'))]);
    expect([names, report.status]).toEqual([[], 'safe']);
  });

  it('takes what stands for something outside, and leaves what does not', () => {
    const { names, blockers, report, left } = emptying([
      bucket('logs'),
      balancer('shop/public'),
      dumped('v1 Service', 'shop/internal', {}, { spec: { type: 'ClusterIP' } }),
      dumped('networking.k8s.io/v1 Ingress', 'shop/alb', { finalizers: ['ingress.k8s.aws/resources'] }),
      dumped('networking.k8s.io/v1 Ingress', 'shop/shared'),
      finalized('example.com/v1 Widget', 'shop/unexplained'),
      dumped('example.com/v1 Widget', 'shop/plain'),
      dumped('v1 PersistentVolumeClaim', 'shop/pending'),
      deployment('shop/web'),
      definition('Widget'),
      ...operator('ops/widgets'),
    ]);
    expect([names, blockers]).toEqual([['alb', 'logs', 'pending', 'public', 'unexplained'], []]);
    expect([report.status, left]).toEqual(['unknown', { unexplained: 'unknown' }]);
  });

  it('takes the workloads and operators’ objects that hold a claim or would make it again, and those first', () => {
    const database = dumped('example.com/v1 Database', 'shop/orders');
    const statefulSet = (name: string, metadata = {}) =>
      dumped('apps/v1 StatefulSet', `shop/${name}`, metadata, {
        spec: { volumeClaimTemplates: [{ metadata: { name: 'data' } }] },
      });
    const operated = statefulSet('orders-db', under(database));
    const { plan, names } = emptying([
      ...[
        database,
        operated,
        podOf(operated, mounting('data-orders-db-0')),
        ...volume('shop/data-orders-db-0'),
      ],
      ...[statefulSet('podless'), ...volume('shop/data-podless-1')],
      ...[deployment('shop/scaled-down', mounting('uploads')), ...volume('shop/uploads')],
      statefulSet('pod'),
    ]);
    expect(plan).toRemoveInOrder('orders', 'orders-db-0', 'data-orders-db-0', 'pv-data-orders-db-0');
    expect(plan).toRemoveInOrder('podless', 'data-podless-1');
    expect(plan).toRemoveInOrder('scaled-down', 'uploads');
    expect(names).not.toContain('pod');
  });

  it('names once what a policy keeps, and leaves a retained volume to be reclaimed', () => {
    const { names, left } = emptying([
      bucket('audit', { deletionPolicy: 'Orphan' }),
      ...volume('shop/archive', 'Retain'),
      volume('shop/released', 'Retain')[1],
    ]);
    expect(names).toEqual(['archive', 'audit']);
    expect(left).toEqual({ audit: 'policy', 'pv-archive': 'policy', 'pv-released': 'policy' });
  });

  it('spares a controller’s volume, credentials and role in the cloud, and says so', () => {
    const pod = { ...mounting('cache'), containers: [{ envFrom: [{ secretRef: { name: 'key' } }] }] };
    const annotations = { 'eks.amazonaws.com/role-arn': 'arn:aws:iam::111122223333:role/ops/widgets-role' };
    const iam = (kind: string, name: string, spec = {}) =>
      managed(`iam.aws.upbound.io/v1beta1 ${kind}`, name, spec);
    const { names, blockers, why } = emptying([
      ...operator('ops/widgets', pod),
      ...volume('ops/cache'),
      dumped('v1 ServiceAccount', 'ops/widgets', { annotations }),
      iam('AccessKey', 'access', { writeConnectionSecretToRef: { namespace: 'ops', name: 'key' } }),
      iam('Role', 'widgets-role'),
      iam('Policy', 'rights'),
      iam('RolePolicyAttachment', 'attached', {
        forProvider: { roleRef: { name: 'widgets-role' }, policyArnRef: { name: 'rights' } },
      }),
      iam('Role', 'other-role'),
      balancer('ops/widgets-ui'),
    ]);
    expect([names, blockers]).toEqual([['other-role', 'widgets-ui'], []]);
    expect(Object.keys(why).sort()).toEqual(['access', 'attached', 'pv-cache', 'rights', 'widgets-role']);
    expect(why['widgets-role']).toBe('It is needed by the controller Deployment/widgets (in ops).');
  });

  it('takes a controller that an operator started for one of the objects that go', () => {
    const kafka = dumped('kafka.strimzi.io/v1beta2 Kafka', 'shop/events');
    const topics = deployment('shop/events-entity-operator', {}, under(kafka));
    const { plan, blockers } = emptying([
      ...[kafka, topics, ...rights('shop/topics', topics, [rule('kafka.strimzi.io', ['kafkatopics'])])],
      finalized('kafka.strimzi.io/v1beta2 KafkaTopic', 'shop/orders', 'strimzi.io/topic-operator'),
      ...volume('shop/log', 'Delete', under(kafka)),
    ]);
    expect(blockers).toEqual([]);
    expect(plan).toRemoveInOrder('orders', 'events', 'log');
  });

  it('deletes a manager, unless that would take a controller or another cluster’s objects along', () => {
    const [assets, web, ingress] = [bucket('assets'), deployment('shop/web'), balancer('ops/ingress')];
    const controller = operator('ops/widgets');
    const shop = application('shop', [assets, web]);
    const addOns = application('add-ons', [ingress, ...controller]);
    const remote = application('remote', [], 'https://prod.example.org');
    const root = application('root', [shop, addOns, remote]);
    const { plan, names, blockers, left } = emptying([
      assets,
      web,
      ingress,
      ...controller,
      shop,
      addOns,
      remote,
      root,
    ]);
    expect([names, blockers]).toEqual([['assets', 'ingress', 'shop', 'web'], []]);
    expect(
      lastingSuspensionsOf(plan.removes)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(['add-ons', 'root']);
    expect(left).toEqual({ remote: 'other-cluster' });
  });

  it('is blocked by a keep mark', () => {
    const annotations = { 'helm.sh/resource-policy': 'keep' };
    expect(emptying([...volume('shop/data', 'Delete', { annotations })]).blockers).toEqual(['keep-mark']);
  });

  it('spares what is excluded, with all that it holds and needs', () => {
    const home = dumped('v1 Namespace', 'home');
    const vpc = managed('ec2.aws.upbound.io/v1beta1 VPC', 'main');
    const subnet = managed('ec2.aws.upbound.io/v1beta1 Subnet', 'a', {
      forProvider: { vpcIdRef: { name: 'main' } },
    });
    const objects = [home, balancer('home/public'), ...volume('home/data'), vpc, subnet, bucket('other')];
    const { names, blockers, left, why } = emptying(objects, [home, subnet]);
    expect([names, blockers]).toEqual([['other'], []]);
    expect(left).toEqual({ public: 'excluded', 'pv-data': 'excluded', a: 'excluded', main: 'excluded' });
    expect(why.main).toBe('It is needed by Subnet/a, and that stays.');
  });

  it('does not take what was not read for empty, unless it can stand for nothing', () => {
    const unread = (kind: Kind) => emptying([bucket('logs')], [], [kind]).report;
    expect(unread(BUILT_IN.service)).toMatchObject({
      status: 'unknown',
      unread: ['services could not be read: forbidden'],
    });
    expect(unread(defineKind('example.com/v1', 'Gadget')).status).toBe('unknown');
    expect(unread(BUILT_IN.secret).status).toBe('safe');
    expect(forecastLeaks(dumpSource([bucket('logs')], 'dump').graph, [], []).unread).toHaveLength(1);
  });

  it('has to be given the name of the context in use', () => {
    expect(() => selectedBy(sourceOf([bucket('logs')]), { type: 'cluster', name: 'Test' }, [])).toThrow(
      'You asked to empty "Test", but the context in use is "test".',
    );
  });
});

describe('the nodes of a cluster that is emptied', () => {
  const pool = (name: string) =>
    dumped(
      'karpenter.sh/v1 NodePool',
      name,
      {},
      {
        spec: {
          template: { spec: { nodeClassRef: { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass', name } } },
        },
      },
    );
  const nodeClass = (name: string) =>
    dumped(
      'karpenter.k8s.aws/v1 EC2NodeClass',
      name,
      {},
      { spec: { role: 'nodes' }, status: { instanceProfile: `profile-${name}` } },
    );
  const owned = (owner: KubeObject) => ({
    ownerReferences: [refOf(owner)],
    finalizers: ['karpenter.sh/termination'],
  });
  function instance(name: string, of: KubeObject) {
    const providerID = `aws:///eu-west-1a/i-${name}`;
    const claim = dumped('karpenter.sh/v1 NodeClaim', `${name}-claim`, owned(of), { status: { providerID } });
    const labels = { 'karpenter.sh/nodepool': of.metadata.name };
    return [claim, dumped('v1 Node', name, { ...owned(claim), labels }, { spec: { providerID } })];
  }
  const karpenter = deployment('kube-system/karpenter');
  const agent = dumped('apps/v1 DaemonSet', 'kube-system/aws-node');
  const [apps, system] = [pool('apps'), pool('system')];
  const objects = [
    ...[karpenter, podOf(karpenter, { nodeName: 'busy' }), agent, podOf(agent, { nodeName: 'worker' })],
    ...[apps, system, pool('idle'), nodeClass('system'), balancer('shop/public'), bucket('logs')],
    ...[...instance('worker', apps), ...instance('busy', system), ...instance('spare', system)],
  ];

  it('go last, apart from those that a controller runs on', () => {
    const { plan, names, blockers, why } = emptying(objects);
    expect(blockers).toEqual([]);
    expect(names).toEqual([
      'apps',
      'idle',
      'logs',
      'public',
      'spare',
      'spare-claim',
      'worker',
      'worker-claim',
    ]);
    for (const first of ['public', 'logs']) {
      expect(plan).toRemoveInOrder(first, 'apps', 'worker-claim', 'worker');
      expect(plan).toRemoveInOrder(first, 'spare-claim', 'spare');
    }
    expect(why).toEqual({
      'busy-claim': 'It runs the controller Deployment/karpenter (in kube-system).',
      system: 'It is needed by NodePool/system, and that stays.',
    });
  });

  it('stop the run, as their turn comes, if a controller has been moved to one', () => {
    const steps = indexSteps(withNodesMarked(sourceOf(objects).graph, emptying(objects).plan.removes));
    const driftAmong = (now: KubeObject[], gone: string[]) => {
      const { graph } = sourceOf(now);
      for (const { ref } of steps.values()) if (gone.includes(ref.name)) graph.remove(ref.uid);
      return atOnce(driftOf(graph, [], steps)).blockers.map(({ message }) => textOf(message));
    };
    const moved = [
      ...objects,
      dumped('v1 Pod', 'kube-system/moved', under(karpenter), { spec: { nodeName: 'worker' } }),
    ];
    expect(driftAmong(objects, ['public', 'logs'])).toEqual([]);
    expect(driftAmong(moved, ['public'])).toEqual([]);
    expect(driftAmong(moved, ['public', 'logs'])).toContain(
      'NodePool/apps was to go, but it runs the controller Deployment/karpenter (in kube-system).',
    );
  });

  it('all stay if it is not known where the controllers run', () => {
    const withoutPods = objects.filter(({ kind }) => kind !== 'Pod');
    expect(emptying(withoutPods, [], [BUILT_IN.pod]).names).toEqual(['logs', 'public']);
  });

  it('keep the cluster that they make up, if it manages itself', () => {
    const capi = (type: string, name: string, metadata = {}, fields = {}) =>
      dumped(type.replace('/', 'cluster.x-k8s.io/v1beta1 '), `fleet/${name}`, metadata, fields);
    const clusterOf = (name: string, node: string) => {
      const cluster = capi('/Cluster', name);
      const machine = capi('/Machine', `${name}-machine`, under(cluster), {
        status: { nodeRef: { name: node } },
      });
      return [cluster, machine, capi('infrastructure./AWSMachine', `${name}-instance`, under(machine))];
    };
    const eks = managed('eks.aws.upbound.io/v1beta1 Cluster', 'own-eks');
    const group = managed(
      'eks.aws.upbound.io/v1beta1 NodeGroup',
      'own-group',
      { forProvider: { clusterNameRef: { name: 'own-eks' } } },
      { annotations: { 'crossplane.io/external-name': 'system' } },
    );
    const { names, left } = emptying([
      ...[karpenter, podOf(karpenter, { nodeName: 'managed' }), eks, group],
      dumped('v1 Node', 'managed', { labels: { 'eks.amazonaws.com/nodegroup': 'system' } }),
      dumped('v1 Node', 'master', { labels: { 'node-role.kubernetes.io/control-plane': '' } }),
      ...clusterOf('self', 'master'),
      ...clusterOf('other', 'elsewhere'),
    ]);
    expect(names).toEqual(['other', 'other-instance', 'other-machine']);
    expect(left).toEqual({
      'self-instance': 'controller',
      'own-group': 'controller',
      'own-eks': 'controller',
    });
  });
});
