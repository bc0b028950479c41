import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import {
  ago,
  annotated,
  brief,
  chainOf,
  core,
  crdOf,
  deleted,
  deployment,
  event,
  held,
  inCluster,
  inDump,
  inForeground,
  liveGraph,
  MINUTE,
  NOW,
  object,
  ownedBy,
  pointerTo,
  remedyIdsOf,
  saying,
  widget,
  withMeta,
} from './objects';
import { diagnose } from '@/lib/diagnose/diagnose';

const labelled = (base: KubeObject, labels: object) => withMeta(base, { labels });
const pod = (path: string, spec: object = {}) =>
  labelled(core('Pod', path, { spec: { nodeName: 'n1', ...spec }, status: { phase: 'Running' } }), {
    app: 'db',
  });
const budget = (name: string, disruptionsAllowed: number, app = 'db') =>
  object('policy/v1', 'PodDisruptionBudget', `shop/${name}`, {
    spec: { selector: { matchLabels: { app } } },
    status: { disruptionsAllowed },
  });
const readyNode = saying(core('Node', 'n1'), 'Ready', 'True');
const daemon = object('apps/v1', 'DaemonSet', 'system/agents');
const agent = (name: string, ready = 'True') =>
  saying(ownedBy(daemon, pod(`system/${name}`)), 'Ready', ready);
const admission = (kind: string, name: string, rest: object) =>
  object('admissionregistration.k8s.io/v1', kind, name, rest);
const rule = (group: string, operation = 'UPDATE') => ({
  operations: [operation],
  apiGroups: [group],
  resources: ['*'],
});
const webhook = (name: string, group: string, operation?: string) =>
  admission('ValidatingWebhookConfiguration', name, {
    webhooks: [{ name: `${name}.example.org`, rules: [rule(group, operation)] }],
  });
const lease = (path: string, holderIdentity: string, secondsAgo: number) =>
  object('coordination.k8s.io/v1', 'Lease', path, { spec: { holderIdentity, renewTime: ago(secondsAgo) } });

/** With `secondsAgo`, all three are being deleted. */
function karpenter(secondsAgo?: number) {
  const state = (one: KubeObject) => (secondsAgo ? deleted(one, secondsAgo) : one);
  const nodeClass = held(
    object('karpenter.k8s.aws/v1', 'EC2NodeClass', 'general'),
    'karpenter.k8s.aws/termination',
  );
  const claim = held(
    object('karpenter.sh/v1', 'NodeClaim', 'c1', { spec: { nodeClassRef: pointerTo(nodeClass) } }),
    'karpenter.sh/termination',
  );
  const node = ownedBy(claim, held(readyNode, 'karpenter.sh/termination'));
  return [
    ...[nodeClass, claim, node].map(state),
    deployment('system/karpenter', 1, 1),
    daemon,
    agent('proxy-1'),
  ];
}

/** From the Cluster down to the machine's instance. The first `going` of them are being deleted. */
function clusterApi(going: number, secondsAgo?: number) {
  const chain: KubeObject[] = [];
  for (const [kind, group, finalizer] of [
    ['Cluster', 'cluster.x-k8s.io', 'cluster.cluster.x-k8s.io'],
    ['MachineDeployment', 'cluster.x-k8s.io', 'cluster.x-k8s.io/machinedeployment'],
    ['MachineSet', 'cluster.x-k8s.io', 'cluster.x-k8s.io/machineset'],
    ['Machine', 'cluster.x-k8s.io', 'machine.cluster.x-k8s.io'],
    ['AWSMachine', 'infrastructure.cluster.x-k8s.io', 'awsmachine.infrastructure.cluster.x-k8s.io'],
  ] as const) {
    const status = kind === 'Machine' ? { nodeRef: { name: 'n1' } } : {};
    const one = held(object(`${group}/v1beta1`, kind, `fleet/${kind.toLowerCase()}`, { status }), finalizer);
    const owner = chain.at(-1);
    chain.push(owner ? ownedBy(owner, one) : one);
  }
  return [
    ...chain.map((one, place) => (place < going ? deleted(one, secondsAgo) : one)),
    deployment('capi/capi-controller-manager', 1, 1),
  ];
}
const capa = (ready: number) => deployment('capa/capa-controller-manager', 1, ready);
const cordoned = { ...readyNode, spec: { unschedulable: true } };

describe('a healthy cluster', () => {
  const others = [
    webhook('guard', '*'),
    webhook('own', 'karpenter.sh'),
    pod('shop/db-0'),
    budget('db', 0),
    capa(1),
  ];

  it.each([
    ['idle', [...karpenter(), ...clusterApi(0)]],
    ['while Karpenter drains a node', karpenter(3 * MINUTE)],
    ['while a machine drains its node', [...clusterApi(4, 3 * MINUTE), cordoned]],
    ['while an instance is terminated', [...clusterApi(5, 5 * MINUTE), cordoned]],
  ])('has no findings %s', (_, objects) => {
    expect(brief(inCluster([...objects, ...others]))).toEqual([]);
  });

  it('has none while the instance of a drained node is terminated', () => {
    expect(inCluster(karpenter(5 * MINUTE))).toEqual([]);
    expect(brief(inCluster(karpenter(20 * MINUTE)))).toEqual(['finalizer-pending Node/n1?']);
  });

  it('has none while a drain reports the Pods that are left', () => {
    const draining = event(
      readyNode,
      'FailedDraining',
      'Failed to drain node, 1 pods are waiting to be evicted',
    );
    expect(brief(inCluster([...karpenter(3 * MINUTE), ...others, draining]))).toEqual([]);
  });
});

describe('a drain', () => {
  const stuck = karpenter(20 * MINUTE);
  const db = pod('shop/db-0');

  it('is followed from the class down to the budget', () => {
    const findings = inCluster([...stuck, db, budget('db', 0), budget('web', 0, 'web')]);
    expect(brief(findings)).toEqual(['drain-blocked PodDisruptionBudget/db']);
    expect(chainOf(findings[0])).toEqual(['general', 'c1', 'n1', 'db-0', 'db']);
  });

  it.each([
    [
      'a Pod that opts out',
      [annotated(db, { 'karpenter.sh/do-not-disrupt': 'true' })],
      'drain-blocked Pod/db-0',
    ],
    ['two budgets for one Pod', [db, budget('a', 1), budget('b', 1)], 'drain-blocked PodDisruptionBudget/a'],
    ['a Pod that stays for no known reason', [db, budget('a', 1)], 'drain-blocked Pod/db-0?'],
    ['a Pod that does not finish going', [deleted(held(db, 'acme.io/flush'))], 'finalizer-pending Pod/db-0?'],
  ])('ends at %s', (_, objects, finding) => {
    expect(brief(inCluster([...stuck, ...objects]))).toEqual([finding]);
  });
});

describe('Cluster API', () => {
  it('is followed from the Cluster to the provider of its machine', () => {
    const findings = inCluster([...clusterApi(5), capa(0), cordoned, pod('shop/db-0'), budget('db', 0)]);
    expect(brief(findings)).toEqual(['controller-missing Deployment/capa-controller-manager?']);
    expect(chainOf(findings[0])).toEqual([
      'cluster',
      'machinedeployment',
      'machineset',
      'machine',
      'awsmachine',
      'capa-controller-manager',
    ]);
  });

  it('is followed into the drain of a node in the same cluster', () => {
    const findings = inCluster([...clusterApi(4), capa(1), cordoned, pod('shop/db-0'), budget('db', 0)]);
    expect(brief(findings)).toEqual(['drain-blocked PodDisruptionBudget/db']);
    expect(findings[0]?.subject.kind).toBe('Cluster');
  });
});

describe('a parent of an unknown operator', () => {
  const parent = deleted(widget('shop/main'));
  const part = (group: string) =>
    held(
      object(`${group}/v1`, 'Part', 'shop/p', { spec: { parentRef: pointerTo(parent) } }),
      `${group}/part`,
    );

  it("waits for its operator's objects that refer to it", () => {
    expect(brief(inCluster([parent, part('acme.io')]))).toEqual(['held-by-dependent Part/p?']);
    expect(inCluster([parent, deleted(part('acme.io'))]).map(chainOf)).toEqual([['main', 'p']]);
  });

  it("does not wait for another operator's", () => {
    expect(brief(inCluster([parent, part('other.dev')]))).toEqual(['finalizer-pending Widget/main?']);
  });
});

describe('a volume', () => {
  const volume = held(
    core('PersistentVolume', 'v1', { spec: { csi: { driver: 'disk.csi.acme.io' } } }),
    'external-attacher/disk-csi-acme-io',
  );
  const attachment = object('storage.k8s.io/v1', 'VolumeAttachment', 'a1', {
    spec: { source: { persistentVolumeName: 'v1' } },
  });

  it('is held by an attachment that stays, but not at once', () => {
    expect(brief(inCluster([deleted(volume), attachment]))).toEqual([
      'held-by-dependent VolumeAttachment/a1',
    ]);
    expect(inCluster([deleted(volume, 10), attachment])).toEqual([]);
  });

  it("holds a Pod while its driver is down on the Pod's node", () => {
    const claim = core('PersistentVolumeClaim', 'shop/data', { spec: { volumeName: 'v1' } });
    const user = deleted(pod('shop/db-0', { volumes: [{ persistentVolumeClaim: { claimName: 'data' } }] }));
    const objects = [volume, claim, user, readyNode, daemon, agent('nfs-csi-node-1', 'False')];
    expect(brief(inCluster([...objects, agent('disk-csi-node-1', 'False')]))).toEqual([
      'pod-cleanup-failed Pod/disk-csi-node-1?',
    ]);
    expect(brief(inCluster([...objects, agent('disk-csi-node-1')]))).toEqual(['controller-missing Node/n1?']);
  });
});

describe("a Pod's network", () => {
  const going = deleted(pod('shop/db-0'));
  const failure = event(
    going,
    'FailedKillPod',
    'failed to destroy network for sandbox "1": plugin type="aws-cni" failed (delete): refused',
  );
  const objects = [going, failure, daemon, agent('aws-node-1'), agent('aws-ebs-csi-node-1')];

  it('is blamed on the plugin, unless the node is down', () => {
    expect(brief(inCluster([...objects, readyNode]))).toEqual(['pod-cleanup-failed Pod/aws-node-1']);
    expect(brief(inCluster([...objects, saying(core('Node', 'n1'), 'Ready', 'Unknown')]))).toEqual([
      'controller-missing Node/n1',
    ]);
  });
});

describe("an Application's delete hook", () => {
  const app = held(
    object('argoproj.io/v1alpha1', 'Application', 'argocd/shop'),
    'post-delete-finalizer.argocd.argoproj.io',
  );
  const hookOf = (name: string) =>
    annotated(object('batch/v1', 'Job', `shop/${name}-cleanup`), {
      'argocd.argoproj.io/hook': 'PostDelete',
      'argocd.argoproj.io/tracking-id': `${name}:batch/Job:shop/${name}-cleanup`,
    });

  it('is given time, unless it has failed', () => {
    const running = [hookOf('shop'), saying(hookOf('blog'), 'Failed', 'True')];
    expect(inCluster([deleted(app, 2 * MINUTE), ...running])).toEqual([]);
    expect(brief(inCluster([deleted(app), ...running]))).toEqual(['hook-failed Job/shop-cleanup?']);
    expect(brief(inCluster([deleted(app, 10), saying(hookOf('shop'), 'Failed', 'True')]))).toEqual([
      'hook-failed Job/shop-cleanup',
    ]);
  });
});

describe('a controller', () => {
  const scaled = deleted(held(object('keda.sh/v1alpha1', 'ScaledObject', 'shop/s'), 'finalizer.keda.sh'));
  const operator = (ready: number) => ({
    ...deployment('keda/keda-operator', 1, ready),
    spec: {
      replicas: 1,
      template: { spec: { serviceAccountName: 'keda', volumes: [{ secret: { secretName: 'certs' } }] } },
    },
  });
  const account = core('ServiceAccount', 'keda/keda');
  const secret = core('Secret', 'keda/certs');
  const rbac = (kind: string, path: string, rest?: object) =>
    object('rbac.authorization.k8s.io/v1', kind, path, rest);
  const role = rbac('ClusterRole', 'keda', {
    rules: [{ apiGroups: ['keda.sh'], resources: ['*'], verbs: ['*'] }],
  });
  const binding = rbac('ClusterRoleBinding', 'keda', {
    roleRef: { kind: 'ClusterRole', name: 'keda' },
    subjects: [{ kind: 'ServiceAccount', name: 'keda', namespace: 'keda' }],
  });
  const unrelated = ['ClusterRole', 'ClusterRoleBinding', 'Role', 'RoleBinding'].map((kind) =>
    rbac(kind, kind.startsWith('C') ? 'x' : 'shop/x'),
  );
  const without = (lost: KubeObject | undefined, ...more: KubeObject[]) =>
    brief(
      inCluster([
        scaled,
        ...unrelated,
        ...[account, secret, role, binding].filter((one) => one !== lost),
        ...more,
      ]),
    );

  it('that has lost what it needs is not merely silent or down', () => {
    expect(without(account, operator(1))).toEqual(['prerequisite-missing ServiceAccount/keda?']);
    expect(without(binding, operator(1))).toEqual(['prerequisite-missing ServiceAccount/keda?']);
    expect(without(role, operator(1))).toEqual(['prerequisite-missing ClusterRole/keda?']);
    expect(without(secret, operator(0))).toEqual(['prerequisite-missing Secret/certs']);
    expect(without(secret, operator(1))).toEqual(['finalizer-pending ScaledObject/s?']);
  });

  it('does not run if it has stopped renewing its Lease', () => {
    const leader = (secondsAgo: number) =>
      lease('keda/leader', 'keda-operator-7c9d8f6b54-x2m4q_1', secondsAgo);
    expect(without(undefined, operator(1), leader(30 * MINUTE))).toEqual([
      'controller-missing Deployment/keda-operator?',
    ]);
    expect(without(undefined, operator(1), leader(5))).toEqual(['finalizer-pending ScaledObject/s?']);
  });

  it('is not taken to be the client that created the object', () => {
    const fieldsV1 = { 'f:metadata': { 'f:finalizers': { 'v:"acme.io/cleanup"': {} } } };
    const addedBy = (manager: string) =>
      brief(
        inCluster([
          withMeta(deleted(widget('shop/w')), { managedFields: [{ manager, fieldsV1 }] }),
          deployment('shop/web', 1, 1),
        ]),
      );
    expect(addedBy('acme-operator')).toEqual(['controller-missing Deployment/acme-operator?']);
    expect(addedBy('Terraform')).toEqual(['finalizer-pending Widget/w?']);
  });

  it('that is out of sight is known by its Lease', () => {
    const withLease = (secondsAgo: number) =>
      brief(inCluster([deleted(widget('shop/w')), lease('ops/lock.acme.io', 'laptop_1', secondsAgo)]));
    expect(withLease(30 * MINUTE)).toEqual(['controller-missing Lease/lock.acme.io?']);
    expect(withLease(5)).toEqual(['finalizer-pending Widget/w?']);
  });

  it('that runs and is silent puts every webhook for the update under suspicion', () => {
    const webhooks = [webhook('all', '*'), webhook('own', 'keda.sh'), webhook('new', 'keda.sh', 'CREATE')];
    const findings = inCluster([scaled, deployment('keda/keda-operator', 1, 1), ...webhooks]);
    expect(brief(findings)).toEqual(['admission-refused ValidatingWebhookConfiguration/own?']);
    expect(String(findings[0]?.summary)).toMatch(/own\.example\.org.*all\.example\.org/);
    expect(String(findings[0]?.summary)).not.toContain('new');
    expect(remedyIdsOf(findings[0])).toEqual(['investigate', 'pass-admission', 'remove-finalizer']);
  });
});

describe('admission', () => {
  const stuck = deleted(widget('shop/w'));
  const policy = admission('ValidatingAdmissionPolicy', 'frozen', {
    spec: { matchConstraints: { resourceRules: [rule('acme.io')] } },
  });
  const bound = (action: string) =>
    admission('ValidatingAdmissionPolicyBinding', 'b', {
      spec: { policyName: 'frozen', validationActions: [action] },
    });

  it('suspects a policy only if it denies', () => {
    expect(brief(inCluster([stuck, policy, bound('Deny')]))).toEqual([
      'admission-refused ValidatingAdmissionPolicy/frozen?',
    ]);
    expect(brief(inCluster([stuck, policy, bound('Warn')]))).toEqual(['finalizer-pending Widget/w?']);
  });

  it('does not blame a webhook for every kind while the controller is unknown', () => {
    expect(brief(inCluster([stuck, webhook('all', '*')]))).toEqual(['finalizer-pending Widget/w?']);
  });

  it('is certain of a denial that was reported', () => {
    const denial = event(
      stuck,
      'UpdateFailed',
      'admission webhook "all.example.org" denied the request: no owner label',
    );
    expect(brief(inCluster([stuck, denial, webhook('all', '*')]))).toEqual([
      'admission-refused ValidatingWebhookConfiguration/all',
    ]);
  });
});

describe('a dead conversion webhook', () => {
  const other = widget('w');
  const owner = inForeground(deployment('shop/api', 1));
  const leftover = ownedBy(owner, core('ConfigMap', 'shop/settings'));

  it('shows in a cluster as a kind that cannot be listed', () => {
    const graph = liveGraph([other, crdOf(other), owner, leftover]);
    graph.catalog.set(
      graph.catalog.kindOf(other)!,
      'unread',
      'conversion webhook for acme.io/v1, Kind=Widget failed: refused',
    );
    expect(brief(diagnose(graph, { now: NOW }))).toEqual([
      'api-unavailable CustomResourceDefinition/widgets.acme.io?',
    ]);
  });

  it('shows in a dump as a Service with no address', () => {
    const crd = crdOf(other);
    const conversion = { webhook: { clientConfig: { service: { name: 'convert', namespace: 'acme' } } } };
    const objects = [
      { ...crd, spec: { ...(crd.spec as object), conversion } },
      core('Service', 'acme/convert'),
      owner,
      leftover,
    ];
    const causes = (subsets: object[]) =>
      inDump([...objects, core('Endpoints', 'acme/convert', { subsets })]).map(({ cause }) => cause.name);
    expect(causes([])).toEqual(['widgets.acme.io']);
    expect(causes([{ addresses: [{ ip: '10.0.0.1' }] }])).toEqual(['settings']);
  });
});
