import { describe, expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import type { Finding } from '@/lib/diagnose/finding';
import type { KubeObject } from '@/lib/model/kube-object';
import { rights, rule } from '@/test/support/operators';
import { throughFile } from '../snapshot/support';
import {
  ago,
  brief,
  config,
  core,
  deleted,
  event,
  inCluster,
  inDump,
  inForeground,
  object,
  ownedBy,
  pointerTo,
  remedyIdsOf,
  saying,
  widget,
  withMeta,
} from './objects';
import {
  aggregatedApi,
  bundleOf,
  going,
  goingNamespace,
  HOUR,
  klog,
  node,
  operator,
  pod,
  unready,
  webhook,
  wholeCluster,
} from './reports/cluster';

const findingsIn = ({ graph, clock }) => diagnose(graph, { now: clock.now() });
const wordsOf = ({ summary, remedies: [first] }: Finding) =>
  `${summary} ${first?.title} ${first?.consequence}`;

/** The one finding, which a cluster, a dump and a snapshot agree on. */
function findingFor(objects: KubeObject[]): Finding {
  const findings = inCluster(wholeCluster(objects));
  expect(findings).toHaveLength(1);
  const bundle = bundleOf({ objects: () => objects });
  for (const source of [bundle, throughFile(bundle)])
    expect(findingsIn(source).map(({ id }) => id)).toEqual([findings[0]!.id]);
  return findings[0]!;
}

const stuck = deleted(widget('shop/blue'));
const RIGHTS = { 'acme.io': ['widgets'] };

describe('a server that does not answer', () => {
  const hookFor = (plural: string) => webhook(`${plural}.acme.io`, 'acme/manager', 'acme.io', [plural]);
  const hooks = {
    ...hookFor('widgets'),
    webhooks: ['widgets', 'gadgets'].flatMap((plural) => hookFor(plural).webhooks as object[]),
  };
  const gadget = going('acme.io/v1', 'Gadget', 'shop/red', 'acme.io/cleanup');

  it('is followed to its Pod, once for all its webhooks', () => {
    const crashing = operator('acme/manager', {}, { state: { waiting: { reason: 'CrashLoopBackOff' } } });
    const finding = findingFor([stuck, gadget, hooks, ...crashing]);
    expect(wordsOf(finding)).toMatch(/Pod\/manager-\S+ \(in acme\) keeps crashing.*why the Pod crashes/);
    expect(finding.remedies[1]).toMatchObject({
      action: { type: 'delete' },
      confirmation: 'widgets.acme.io',
    });
  });

  it('loses its whole configuration if it stops the removal of several finalizers', () => {
    const rights = { 'acme.io': ['widgets', 'gadgets'] };
    const down = operator('acme/manager', rights, { state: { waiting: { reason: 'ImagePullBackOff' } } });
    const other = withMeta(gadget, { finalizers: ['acme.io/gadget'] });
    expect(findingFor([stuck, other, hooks, ...down]).remedies[1]?.action?.type).toBe('delete');
  });

  it('loses only the one webhook that is in the way', () => {
    expect(findingFor([stuck, hooks]).remedies[1]?.action).toEqual({
      type: 'remove-webhook',
      webhook: 'widgets.acme.io',
    });
  });

  it('has the finalizers removed after it, if the controller went with it', () => {
    const finding = findingFor([stuck, gadget, hooks]);
    expect(wordsOf(finding)).toContain('likely uninstalled too');
    expect(remedyIdsOf(finding)).toEqual(['mend', 'remove-webhook', 'remove-finalizer']);
  });

  it('is removed before the finalizer, where the finding is about the controller', () => {
    const down = operator('acme/manager', RIGHTS, { state: { waiting: { reason: 'ImagePullBackOff' } } });
    expect(remedyIdsOf(findingFor([stuck, hooks, ...down]))).toEqual([
      'revive',
      'remove-webhook',
      'remove-finalizer',
    ]);
  });

  it.each([
    ['widgets.acme.io has 1 resource instances', true],
    ['services. has 1 resource instances, widgets.acme.io has 1 resource instances', false],
  ])('is gone from a namespace that says "%s": %s', (remaining, isGone) => {
    const home = saying(
      goingNamespace('acme'),
      'NamespaceContentRemaining',
      'True',
      '',
      `Remaining: ${remaining}`,
    );
    const findings = inDump([home, deleted(widget('acme/blue')), hooks]);
    expect(findings[0]?.code === 'api-unavailable').toBe(isGone);
  });

  it.each([
    ['dial tcp 10.0.0.7:6443: i/o timeout', /firewall.*network path from the control plane to port 6443/],
    ['dial tcp 10.0.0.7:6443: connect: connection refused', /listen on the port/],
    ['bad status from https://10.0.0.7:6443/apis: code 401', /auth-delegator/],
    ['x509: certificate has expired', /Renew the certificate/],
    ['bad status from https://10.0.0.7:6443/apis: 404', /does not serve that path/],
    ['context deadline exceeded', /too slow.*firewall/],
  ])('although it runs is explained by "%s"', (message, words) => {
    const api = { ...aggregatedApi('v1.acme.io', 'acme/manager'), status: {} };
    const home = saying(
      deleted(core('Namespace', 'shop')),
      'NamespaceDeletionDiscoveryFailure',
      'True',
      '',
      'acme.io/v1: stale',
    );
    const objects = [home, saying(api, 'Available', 'False', '', message), ...operator('acme/manager', {})];
    expect(wordsOf(findingFor(objects))).toMatch(words);
  });
});

describe('a Pod', () => {
  const stopping = (secondsAgo: number, grace: number, state: object, spec: object = {}) =>
    withMeta(pod('shop/db', { phase: 'Running', containerStatuses: [{ state }] }, spec), {
      deletionTimestamp: ago(secondsAgo - grace),
      deletionGracePeriodSeconds: grace,
    });
  const running = { running: {} };

  it('is reported within a long grace period, but not at once', () => {
    const containers = [{ name: 'db', lifecycle: { preStop: { exec: { command: ['CANARY'] } } } }];
    const finding = findingFor([stopping(HOUR, 24 * HOUR, running, { containers })]);
    expect(wordsOf(finding)).toMatch(/preStop hook.*24 hours/);
    expect(JSON.stringify(finding)).not.toContain('CANARY');
    expect(wordsOf(findingFor([stopping(HOUR, 24 * HOUR, running)]))).toContain('SIGTERM');
    expect(brief([findingFor([stopping(HOUR, 24 * HOUR, running), node('node-a', 'Unknown')])])).toEqual([
      'controller-missing Node/node-a',
    ]);
    expect(inCluster(wholeCluster([stopping(300, 24 * HOUR, running)]))).toEqual([]);
  });

  it('whose containers have ended is held by a driver that runs only on other nodes', () => {
    const drivers = object('apps/v1', 'DaemonSet', 'kube-system/acme-csi');
    const claim = core('PersistentVolumeClaim', 'shop/data', { spec: { volumeName: 'disk' } });
    const objects = [
      stopping(HOUR, 30, { terminated: {} }, { volumes: [{ persistentVolumeClaim: { claimName: 'data' } }] }),
      claim,
      core('PersistentVolume', 'disk', {
        spec: { claimRef: pointerTo(claim), csi: { driver: 'csi.acme.io' } },
      }),
      node('node-b'),
      drivers,
      ownedBy(drivers, pod('kube-system/acme-csi-x2k4p', undefined, { nodeName: 'node-b' })),
    ];
    expect(wordsOf(findingFor(objects))).toMatch(
      /cannot unmount.*Get DaemonSet\/acme-csi .* to run on Node\/node-a/,
    );
  });

  it.each([
    ['error killing pod: unable to signal init: permission denied', /AppArmor/],
    ['error killing pod: context deadline exceeded', /state D/],
    ['UnmountVolume.TearDown failed: stale NFS file handle', /umount -l/],
    ['UnmountVolume.TearDown failed: device or resource busy', /holds a mount/],
    ['failed to destroy network for sandbox: failed to find plugin "a"', /Install the network plugin again/],
    ['error killing pod: unknown', /restart the container runtime/],
  ])('is explained by "%s"', (message, words) => {
    const stuckPod = stopping(HOUR, 30, running);
    expect(wordsOf(findingFor([stuckPod, event(stuckPod, 'Failed', message)]))).toMatch(words);
  });
});

it('says that an error may be the last word of a controller that is gone', () => {
  const failed = unready(deleted(stuck, 2 * HOUR), 'Failed', 'AccessDenied');
  expect(wordsOf(findingFor([failed]))).toContain('nothing tries again');
  expect(wordsOf(findingFor([failed, ...operator('acme/manager', RIGHTS)]))).not.toContain('nothing tries');
});

describe('a silent controller', () => {
  const made = (base: KubeObject, hoursAgo: number) =>
    withMeta(base, { creationTimestamp: ago(hoursAgo * HOUR) });
  const rolledOut = (hoursAgo: number) =>
    operator('acme/manager', RIGHTS).map((one) => (one.kind === 'ReplicaSet' ? made(one, hoursAgo) : one));
  const hook = webhook('check.acme.io', 'acme/manager', 'acme.io', ['widgets']);
  const newer = made(object('acme.io/v1', 'Widget', 'shop/red', { status: { phase: 'Ready' } }), 5);

  it('has dropped a finalizer that nothing has got since its rollout', () => {
    expect(wordsOf(findingFor([made(stuck, 20), newer, hook, ...rolledOut(10)]))).toContain(
      'has likely dropped it',
    );
  });

  it.each([2, 30])(
    'has not, with a rollout %d hours ago, and a webhook is then only one suspect',
    (hoursAgo) => {
      const finding = findingFor([made(stuck, 20), newer, hook, ...rolledOut(hoursAgo)]);
      expect(wordsOf(finding)).toMatch(/either .* refuses the update.*or its controller.*dry run/);
    },
  );

  it.each([
    [60, /keeps running out of memory/],
    [HOUR, /runs, and reports nothing/],
  ])('that last ran out of memory %d seconds ago', (secondsAgo, words) => {
    const lastState = { terminated: { reason: 'OOMKilled', finishedAt: ago(secondsAgo) } };
    const restarted = operator('acme/manager', RIGHTS).map((one) =>
      one.kind === 'Pod' ? { ...one, status: { containerStatuses: [{ restartCount: 9, lastState }] } } : one,
    );
    expect(wordsOf(findingFor([stuck, ...restarted]))).toMatch(words);
  });

  it('may have only the right to read the kind', () => {
    const reader = operator('acme/acme-operator', RIGHTS).map((one) =>
      one.kind === 'ClusterRole'
        ? {
            ...one,
            rules: [
              { apiGroups: ['acme.io'], resources: ['widgets'], verbs: ['watch'] },
              rule('', ['events']),
            ],
          }
        : one,
    );
    expect(
      brief(inCluster(wholeCluster([stuck, ...reader, ...rights('acme/leader', reader[0]!, [])]))),
    ).toEqual(['prerequisite-missing ServiceAccount/acme-operator?']);
  });

  it('may no longer take a built-in object for its own, if the class is gone', () => {
    const type = 'networking.k8s.io/v1';
    const ingress = going(type, 'Ingress', 'shop/web', 'acme.io/cleanup', {
      spec: { ingressClassName: 'acme' },
    });
    const objects = [ingress, object(type, 'IngressClass', 'other'), ...operator('acme/manager', RIGHTS)];
    expect(findingFor(objects).cause).toMatchObject({ kind: 'IngressClass', name: 'acme' });
  });

  it('may be a volume driver that was uninstalled', () => {
    const finalizer = 'external-provisioner.volume.kubernetes.io/finalizer';
    const volume = going('v1', 'PersistentVolume', 'disk', finalizer, {
      spec: { csi: { driver: 'csi.acme.io' } },
    });
    expect(wordsOf(findingFor([volume]))).toMatch(/csi\.acme\.io, so its controller was likely uninstalled/);
  });

  it('may be the garbage collector, whose update a policy refuses', () => {
    const finding = findingFor([inForeground(object('apps/v1', 'Deployment', 'shop/web'))]);
    expect(wordsOf(finding)).toMatch(
      /gatekeeper.* refuses the garbage collector's update.*in the background/,
    );
  });
});

describe('a controller that says that something is in the way', () => {
  it('is followed from its log to a claim that is being deleted', () => {
    const claim = going('store.io/v1', 'ObjectBucketClaim', 'shop/photos', 'store.io/cleanup');
    const bucket = object('store.io/v1', 'ObjectBucket', 'obc-photos', {
      spec: { claimRef: { ...pointerTo(claim), namespace: 'shop' } },
    });
    const findings = findingsIn(
      bundleOf({
        objects: () => [
          stuck,
          unready(claim, 'Failed', 'AccessDenied'),
          bucket,
          ...operator('acme/manager', RIGHTS),
        ],
        logs: { 'acme/manager': [klog('E', 'cannot delete shop/blue. remaining buckets: [obc-photos]')] },
      }),
    );
    expect(findings.map(({ chain }) => chain.map(({ ref }) => ref.name))).toEqual([['blue', 'photos']]);
  });

  it('is followed to the Pod of a Job that it waits for, in any namespace', () => {
    const job = object('batch/v1', 'Job', 'acme/clean-blue');
    const pending = saying(pod('acme/clean-blue-x2k4p'), 'PodScheduled', 'False');
    const waiting = unready(deleted(stuck, 2 * HOUR), 'Deleting', 'Waiting for Job clean-blue to complete');
    const objects = [waiting, job, ownedBy(job, pending), ...operator('acme/manager', RIGHTS)];
    expect(wordsOf(findingFor(objects))).toMatch(/waits for Job\/clean-blue.*cannot be scheduled/);
  });

  it('may have missed that it no longer is', () => {
    const claim = going('v1', 'PersistentVolumeClaim', 'shop/data', 'kubernetes.io/pvc-protection');
    expect(wordsOf(findingFor([claim]))).toContain('missed that they are gone');
  });

  it.each([
    ['unable to transform key "a": no matching prefix found', /KMS provider/],
    ['request to convert CR from an invalid group/version: acme.io/v1', /back into its CRD/],
  ])('may be that of a namespace, with "%s"', (message, words) => {
    expect(wordsOf(findingFor([goingNamespace('shop', message)]))).toMatch(words);
  });

  it('is doubted where it counts objects of the cluster, and there are none', () => {
    const unused = deleted(config('default'));
    const [finding] = inCluster([
      saying(unused, 'Terminating', 'True', 'InUse', 'Blocking deletion while usages still exist'),
    ]);
    expect(wordsOf(finding!)).toMatch(/nothing uses it. Its count is likely out of date/);
  });

  it.each([
    ['failed to delete securityGroup: timed out waiting for the condition', /rule of another group/],
    ['DependencyViolation: the subnet has dependencies', /NAT gateway/],
  ])('gets the usual holders for "%s"', (message, words) => {
    expect(wordsOf(findingFor([unready(deleted(stuck, 2 * HOUR), 'Failed', message)]))).toMatch(words);
  });
});

it.each([
  ['failed to clone repository: reference not found', /Restore the source/],
  ['failed to list *v1.Widget: json: cannot unmarshal string', /one malformed object/],
  ['group "default" cannot be deleted by a user', /No retry helps/],
  ['cannot delete: DBSnapshotAlreadyExists', /name is taken/],
  ['Error acquiring the state lock', /release the lock/],
  ['Error 403: subject to a retention policy', /is protected/],
  ['Error 403: SERVICE_DISABLED', /turned off/],
  ['AccessDenied: with an explicit deny', /no grant overrides/],
  ['cannot delete: the key is pending deletion', /recovery window/],
  ['csinode.storage.k8s.io "old" not found', /Confirm that nothing is left/],
])('gives the advice that fits "%s", with or without messages', (message, words) => {
  const objects = () => [unready(deleted(stuck, 2 * HOUR), 'Failed', message)];
  expect(wordsOf(findingFor(objects()))).toMatch(words);
  expect(wordsOf(findingsIn(throughFile(bundleOf({ objects }), { messages: false }))[0]!)).toMatch(words);
});
