import { describe, expect, it } from 'vitest';
import {
  agent,
  budget,
  capa,
  clusterApi,
  cordoned,
  daemon,
  karpenter,
  pod,
  readyNode,
  webhook,
} from './machinery';
import {
  annotated,
  brief,
  chainOf,
  core,
  deleted,
  event,
  held,
  inCluster,
  MINUTE,
  object,
  pointerTo,
  saying,
  widget,
} from './objects';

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
    [
      'the drainer, if nothing protects a Pod that stays',
      [db, budget('a', 1)],
      'drain-blocked Deployment/karpenter?',
    ],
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
    expect(brief(inCluster([...objects, agent('disk-csi-node-1')]))).toEqual(['pod-cleanup-failed Node/n1?']);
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
