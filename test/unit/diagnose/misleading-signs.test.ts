import { expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import type { KubeObject } from '@/lib/model/kube-object';
import { throughFile } from '../snapshot/support';
import { ago, core, deleted, event, held, object, ownedBy, saying, withMeta } from './objects';
import {
  bundleOf,
  definition,
  going,
  goingNamespace,
  HOUR,
  klog,
  operator,
  pod,
  reconcilerError,
  unready,
  webhook,
  type Report,
} from './reports/cluster';

/** The summary and the first remedy, on which a dump and its snapshot agree. */
function answerFor(objects: KubeObject[], logs?: Report['logs']): string {
  const bundle = bundleOf({ objects: () => objects, logs });
  const [fromDump, fromSnapshot] = [bundle, throughFile(bundle)].map(({ graph, clock }) => {
    const [finding] = diagnose(graph, { now: clock.now() });
    return `${finding?.summary} ${finding?.remedies[0]?.title}.`;
  });
  expect(fromSnapshot).toBe(fromDump);
  return fromDump!;
}

const widget = going('acme.io/v1', 'Widget', 'shop/blue', 'acme.io/cleanup');
const manager = operator('acme/manager', { 'acme.io': ['widgets'] });
const emptied = (name: string, type: string) =>
  saying(goingNamespace(name), 'NamespaceContentRemaining', 'True', '', `Remaining: ${type} has 1 resource`);

it('blames a missing prerequisite only if the controller has not gone too', () => {
  const api = 'argoproj.io/v1alpha1';
  const objects = [
    emptied('cd', 'applications.argoproj.io'),
    definition(api, 'AppProject'),
    going(api, 'Application', 'cd/shop', 'resources-finalizer.argocd.argoproj.io', {
      spec: { project: 'default' },
    }),
  ];
  const binding = object('rbac.authorization.k8s.io/v1', 'ClusterRoleBinding', 'cd', {
    roleRef: { kind: 'ClusterRole', name: 'cd' },
    subjects: [{ kind: 'ServiceAccount', name: 'argocd-application-controller', namespace: 'cd' }],
  });
  expect(answerFor([...objects, binding])).toMatch(/went with its namespace.*remove the finalizer/);
  expect(answerFor([...objects, ...operator('ops/argocd-application-controller', { '*': ['*'] })])).toMatch(
    /AppProject/,
  );
});

it('does not take the operator that starts a controller for that controller', () => {
  const api = 'kafka.strimzi.io/v1beta2';
  const topic = withMeta(going(api, 'KafkaTopic', 'shop/orders', 'strimzi.io/topic-operator'), {
    labels: { 'strimzi.io/cluster': 'bus' },
  });
  const beside = (...rights: string[]) => [
    emptied('shop', 'kafkatopics.kafka.strimzi.io'),
    definition(api, 'Kafka'),
    topic,
    ...operator('ops/manager', { 'kafka.strimzi.io': rights }),
  ];
  expect(answerFor(beside('kafkas', 'kafkatopics'))).toMatch(/Kafka\/bus.* is gone.*remove the finalizer/);
  expect(answerFor(beside('kafkatopics'))).not.toMatch(/Kafka\/bus/);
});

it('does not take what an operator runs for the operator', () => {
  const rights = { 'acme.io': ['*'] };
  const server = object('acme.io/v1', 'Server', 'acme/main');
  const [operand, ...rest] = operator('acme/core', rights);
  const crashing = operator('acme/manager', rights, { state: { waiting: { reason: 'CrashLoopBackOff' } } });
  const objects = [widget, server, ownedBy(server, operand!), ...rest, ...crashing];
  expect(answerFor(objects)).toMatch(/Deployment\/manager.*keeps crashing/);
  const panic = klog('E', 'Observed a panic: "invalid memory address or nil pointer dereference"');
  expect(answerFor(objects, { 'acme/manager': [panic] })).toMatch(/Deployment\/manager.*likely panics/);
});

it('blames an immutability error on what changes the object as its finalizer is removed', () => {
  const rejected = (why: string) => ({
    'acme/manager': [
      reconcilerError('Widget shop/blue', `removing finalizer: Widget.acme.io "blue" is invalid: ${why}`),
    ],
  });
  const immutable = rejected('spec.size: field is immutable');
  const mutation = [
    { ...webhook('kyverno', 'acme/manager', 'acme.io', ['widgets']), kind: 'MutatingWebhookConfiguration' },
    withMeta(object('kyverno.io/v1', 'ClusterPolicy', 'sizes'), { creationTimestamp: ago(3 * HOUR) }),
  ];
  expect(answerFor([widget, ...manager], immutable)).toMatch(/writes that field back.*finalizer by hand/);
  expect(answerFor([widget, ...manager, ...mutation], immutable)).toMatch(/ClusterPolicy\/sizes.*to CREATE/);
  expect(answerFor([widget, ...manager], rejected('spec.size: Required value'))).toMatch(/Correct the field/);
});

it('sees that a volume which is not mounted needs no unmounting', () => {
  const stuck = deleted(pod('shop/db'), HOUR);
  const failure = event(stuck, 'FailedUnmount', 'UnmountVolume.TearDown failed: target is not mounted');
  expect(answerFor([stuck, failure])).toMatch(/unmounted already.*Confirm.*by force/);
});

it('does not advise emptying a volume, and finds a denial under its handle', () => {
  const csi = { driver: 'disk.acme.io', volumeHandle: 'pool-7-0a1b2c3d4e5f' };
  const finalizer = 'external-provisioner.volume.kubernetes.io/finalizer';
  const volume = going('v1', 'PersistentVolume', 'data', finalizer, { spec: { csi } });
  const objects = [
    volume,
    event(volume, 'VolumeFailedDelete', 'Directory not empty'),
    ...operator('acme/manager', { '': ['persistentvolumes'] }),
  ];
  const denied = (handle: string) => ({
    'acme/manager': [klog('W', `volume ${handle}: access denied to the task queue`)],
  });
  expect(answerFor(objects, denied(csi.volumeHandle))).toMatch(/denied access.*Grant/);
  expect(answerFor(objects, denied('pool-7-ffffffffffff'))).toMatch(
    /snapshots, clones.*Read the driver's log/,
  );
});

it('looks past a dead webhook to the finalizer that would hold the object next', () => {
  const rules = [{ operations: ['DELETE'], apiGroups: ['acme.io'], resources: ['widgets'] }];
  const objects = [
    goingNamespace('shop', 'failed calling webhook "guard.acme.io": service "hooks" not found'),
    webhook('guard.acme.io', 'shop/hooks', 'acme.io', [], { rules }),
    held(object('acme.io/v1', 'Widget', 'shop/blue'), 'acme.io/cleanup'),
  ];
  expect(answerFor(objects)).toMatch(/finalizer of Widget\/blue.*uninstalled too/);
  expect(answerFor([...objects, ...manager])).not.toMatch(/uninstalled too/);
});

it('follows a wait for volumes to a Pod that the drain skips', () => {
  const status = { nodeRef: { name: 'node-b' } };
  const machine = going('acme.io/v1', 'Widget', 'shop/blue', 'acme.io/cleanup', { status });
  const daemon = object('apps/v1', 'DaemonSet', 'logs/shipper');
  const volumes = [{ name: 'spool', persistentVolumeClaim: { claimName: 'spool' } }];
  const objects = [
    ...manager,
    saying(core('Node', 'node-b', { spec: { unschedulable: true } }), 'Ready', 'True'),
    daemon,
    ownedBy(daemon, pod('logs/shipper-1', undefined, { nodeName: 'node-b', volumes })),
    core('PersistentVolumeClaim', 'logs/spool', { spec: { volumeName: 'disk' } }),
    core('PersistentVolume', 'disk', { spec: { claimRef: { namespace: 'logs', name: 'spool' } } }),
    object('storage.k8s.io/v1', 'VolumeAttachment', 'link', {
      spec: { nodeName: 'node-b', source: { persistentVolumeName: 'disk' } },
    }),
  ];
  const waiting = unready(machine, 'Waiting', 'Waiting for volumes to detach');
  expect(answerFor([...objects, waiting])).toMatch(/Pod\/shipper-1.* keeps PersistentVolume\/disk attached/);
  expect(answerFor([...objects, machine])).not.toMatch(/shipper/);
});

it('finds a part that has the label of its whole, and no owner', () => {
  const of = (name: string, one: KubeObject) => withMeta(one, { labels: { 'acme.io/widget-name': name } });
  const beside = (name: string, kind: string) =>
    answerFor([...manager, of('blue', widget), of(name, object('acme.io/v1', kind, 'shop/part'))]);
  expect(beside('blue', 'Gear')).toMatch(/no owner to delete it: Gear\/part/);
  expect(beside('red', 'Gear')).not.toMatch(/Gear/);
  expect(beside('blue', 'GearTemplate')).not.toMatch(/Gear/);
});
