import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { describeWaits, indexSteps } from '@/lib/plan/describe';
import { dumpSource } from '@/lib/source/dump-source';
import { dumped, planAmong, under } from '../../support/dumped';
import { deployment, rights, rule } from '../../support/operators';
import { stepNamed } from '../../support/order';
import { answersAbout, named, throughFile } from '../snapshot/support';

const ATTACHER = 'external-attacher/ebs-csi-aws-com';
const running = (...names: string[]) => ({ containers: names.map((name) => ({ name })) });

function installed(place: string, metadata: object = {}) {
  const controller = deployment(`${place}-controller`, running('csi-provisioner', 'csi-attacher'), metadata);
  const spec = { template: { spec: running('node-driver-registrar') } };
  const plugin = dumped('apps/v1 DaemonSet', `${place}-node`, metadata, { spec });
  const rules = [rule('', ['persistentvolumes']), rule('storage.k8s.io', ['volumeattachments'])];
  const grant = rights(controller.metadata.name, controller, rules);
  return { controller, plugin, all: [controller, plugin, ...grant] };
}

const [ebs, efs] = [installed('shop/ebs'), installed('shop/efs')];
const shop = dumped('v1 Namespace', 'shop');
const database = dumped('apps/v1 StatefulSet', 'shop/db');
const pod = dumped('v1 Pod', 'shop/db-0', under(database), {
  spec: { volumes: [{ persistentVolumeClaim: { claimName: 'data' } }] },
  status: { phase: 'Running' },
});
const claim = dumped('v1 PersistentVolumeClaim', 'shop/data', {}, { spec: { volumeName: 'disk' } });
const volume = dumped(
  'v1 PersistentVolume',
  'disk',
  { finalizers: ['external-provisioner.volume.kubernetes.io/finalizer', ATTACHER] },
  {
    spec: {
      persistentVolumeReclaimPolicy: 'Delete',
      csi: { driver: 'ebs.csi.aws.com' },
      claimRef: { name: 'data', namespace: 'shop' },
    },
    status: { phase: 'Bound' },
  },
);
const attachment = dumped('storage.k8s.io/v1 VolumeAttachment', 'csi-1', { finalizers: [ATTACHER] });
const inUse = [shop, database, pod, claim, volume, attachment];

function objectionsTo(targets: KubeObject[], ...others: KubeObject[]) {
  const { blockers, warnings } = planAmong([...inUse, ...others], targets);
  return [...blockers.map(({ cause }) => cause?.name), ...warnings.map(({ code }) => code)];
}

describe('a CSI driver', () => {
  const both = [...ebs.all, ...efs.all];

  it('is needed by its volumes, and its node plugin by the Pods that mount them', () => {
    expect(objectionsTo([ebs.controller], ...both)).toEqual(['disk']);
    expect(objectionsTo([ebs.plugin], ...both)).toEqual(['db-0']);
  });

  it("is not needed by another driver's volumes, even where that driver runs out of sight", () => {
    expect(objectionsTo(efs.all, ...both)).toEqual([]);
    expect(objectionsTo(efs.all, ...efs.all)).toEqual([]);
  });

  it('outlives its volumes and their Pods in one namespace', () => {
    const plan = planAmong([...inUse, ...both], [shop]);
    expect(plan.blockers).toEqual([]);
    expect(plan).toRemoveInOrder('disk', 'ebs-controller');
    expect(plan).toRemoveInOrder('db-0', 'ebs-node');
  });

  it("holds up its namespace, and the reason says that it is the namespace's content", () => {
    const drivers = dumped('v1 Namespace', 'drivers');
    const plan = planAmong([...inUse, drivers, installed('drivers/ebs').controller], [shop, drivers]);
    expect(describeWaits(stepNamed(plan, 'drivers'), indexSteps(plan.removes))).toBe(
      'after PersistentVolume/disk, which can only be deleted by its controller in its content',
    );
  });

  it.for(['DaemonSet/ebs-node', 'Deployment/ebs-controller'])('is as needed in a snapshot of %s', (name) => {
    const source = dumpSource([...inUse, ...both], 'dump');
    const workload = named(source, name);
    const { blockers } = answersAbout(throughFile(source, { targets: [workload.ref] }), workload).plan;
    expect(blockers).toHaveLength(1);
    expect(blockers).toEqual(answersAbout(source, workload).plan.blockers);
  });

  it('is found under another name, by its Helm release or its Lease', () => {
    const annotations = { 'meta.helm.sh/release-name': 'disks', 'meta.helm.sh/release-namespace': 'shop' };
    const release = { annotations, labels: { 'app.kubernetes.io/managed-by': 'Helm' } };
    const { controller, all } = installed('shop/disks', release);
    const driver = dumped('storage.k8s.io/v1 CSIDriver', 'ebs.csi.aws.com', release);
    const lease = dumped(
      'coordination.k8s.io/v1 Lease',
      'shop/external-attacher-leader-ebs-csi-aws-com',
      {},
      { spec: { holderIdentity: 'disks-controller-5d8f7c-x2x9z' } },
    );
    for (const tie of [driver, lease])
      expect(objectionsTo([controller], ...all, ...efs.all, tie)).toEqual(['disk']);
  });
});
