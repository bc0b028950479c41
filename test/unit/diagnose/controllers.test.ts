import { describe, expect, it } from 'vitest';
import { ANNOTATION, FINALIZER } from '../../support/marks';
import {
  ago,
  annotated,
  brief,
  composite,
  config,
  core,
  crdOf,
  deleted,
  deployment,
  failing,
  held,
  inCluster,
  inDump,
  managed,
  namespace,
  object,
  ownedBy,
  progressing,
  remedyIdsOf,
  saying,
  widget,
  withMeta,
} from './objects';

describe('paused', () => {
  it('comes before whatever the provider last said', () => {
    const database = managed('Database', 'orders', { providerConfigRef: { name: 'prod' } });
    const credentials = [config('prod', 'gcp-key'), core('Secret', 'system/gcp-key')];
    const stuck = annotated(failing(database, 'delete failed: no'), { [ANNOTATION.paused]: 'true' });
    expect(brief(inCluster([stuck, ...credentials]))).toEqual(['paused Database/orders']);
  });

  it('covers empty management policies', () => {
    const [finding] = inCluster([deleted(managed('Disk', 'shop/d', { managementPolicies: [] }))]);
    expect(finding!.code).toBe('paused');
    expect(remedyIdsOf(finding)).toEqual(['restore-policies', 'orphan', 'remove-finalizer']);
  });

  it('leaves alone what is paused and live, or is about to be unpaused by a run', () => {
    const marker = JSON.stringify({ run: 'r', actor: 'ana' });
    const paused = annotated(composite('app'), {
      [ANNOTATION.paused]: 'true',
      [ANNOTATION.pausedBy]: marker,
    });
    expect(inCluster([paused])).toEqual([]);
    expect(inCluster([deleted(paused, 1)])).toEqual([]);
    expect(inCluster([deleted(paused)])[0]!.summary).toContain('a teardown that ana started');
  });
});

describe('create-pending', () => {
  const pending = annotated(managed('Disk', 'd'), { [ANNOTATION.createPending]: ago(3600) });

  it('is certain with the message, and likely from the annotations alone', () => {
    expect(
      brief(inCluster([failing(pending, 'cannot determine creation result - remove the annotation')])),
    ).toEqual(['create-pending Disk/d']);
    const failedEarlier = annotated(pending, { [ANNOTATION.createFailed]: ago(7200) });
    expect(brief(inCluster([deleted(failedEarlier)]))).toEqual(['create-pending Disk/d?']);
  });

  it('is not the cause once an outcome was recorded, or if the provider got further', () => {
    const succeeded = annotated(pending, { [ANNOTATION.createSucceeded]: ago(3600) });
    expect(brief(inCluster([deleted(succeeded)]))).toEqual(['finalizer-pending Disk/d?']);
    expect(brief(inCluster([failing(pending, 'delete failed: no')]))).toEqual(['external-refused Disk/d']);
  });
});

describe('controller-missing', () => {
  const disk = managed('Disk', 'd');
  const revision = object('pkg.crossplane.io/v1', 'ProviderRevision', 'provider-gcp-compute-9a8b7c');
  const crd = ownedBy(revision, crdOf(disk));
  const running = (replicas: number, ready?: number) =>
    ownedBy(revision, deployment('system/runtime', replicas, ready));
  const cause = 'controller-missing ProviderRevision/provider-gcp-compute-9a8b7c';

  it('goes from a kind to its revision, and believes that over a stale error', () => {
    expect(brief(inCluster([failing(disk, 'delete failed: no'), crd, revision, running(1)]))).toEqual([
      cause,
    ]);
    expect(inCluster([progressing(disk), crd, revision, running(1, 1)])).toEqual([]);
  });

  it('follows a removed provider from its CRD down to the resources that nobody will finish', () => {
    const findings = inCluster([
      deleted(disk),
      deleted(managed('Disk', 'e')),
      deleted(held(crd, FINALIZER.crd)),
    ]);
    expect(brief(findings)).toEqual([cause]);
    expect(findings[0]!.subject.kind).toBe('CustomResourceDefinition');
    expect(remedyIdsOf(findings[0])).toEqual(['orphan-first', 'revive', 'remove-finalizer']);
  });

  it('finds the revision through a ManagedResourceDefinition', () => {
    const definition = ownedBy(
      revision,
      object('apiextensions.crossplane.io/v1alpha1', 'ManagedResourceDefinition', 'disks'),
    );
    expect(
      brief(
        inCluster([deleted(disk), ownedBy(definition, crdOf(disk), false), definition, revision, running(0)]),
      ),
    ).toEqual([cause]);
  });

  it('takes a terminating CRD as a sign that its revision is gone, in a dump with no revisions', () => {
    expect(brief(inDump([deleted(disk), deleted(crd)]))).toEqual([`${cause}?`]);
    expect(brief(inDump([deleted(disk), crd]))).toEqual(['finalizer-pending Disk/d?']);
  });

  it('guesses the revision by name in a dump with no CRDs', () => {
    expect(brief(inDump([deleted(disk), saying(revision, 'Healthy', 'False')]))).toEqual([`${cause}?`]);
  });

  it('offers to scale a workload up again, whatever Helm has named it', () => {
    const renamed = withMeta(deployment('xp/control', 0), { labels: { app: 'crossplane' } });
    const findings = inCluster([deleted(composite('app')), renamed]);
    expect(brief(findings)).toEqual(['controller-missing Deployment/control']);
    expect(findings[0]!.remedies[0]!.action).toEqual({ type: 'scale-up' });
  });

  it('learns from managedFields who owns an unknown finalizer', () => {
    const fieldsV1 = { 'f:metadata': { 'f:finalizers': { 'v:"acme.io/cleanup"': {} } } };
    const stuck = withMeta(deleted(widget('shop/w')), {
      managedFields: [{ manager: 'acme-operator', fieldsV1 }],
    });
    expect(brief(inCluster([stuck, deployment('acme/acme-operator', 1)]))).toEqual([
      'controller-missing Deployment/acme-operator?',
    ]);
  });

  it('suspects an uninstalled operator only where all workloads were read', () => {
    const stuck = deleted(held(object('keda.sh/v1alpha1', 'ScaledObject', 'shop/s'), 'finalizer.keda.sh'));
    const objects = [stuck, deployment('shop/web', 1, 1)];
    expect(brief(inCluster(objects))).toEqual(['controller-missing Deployment/keda-operator?']);
    expect(brief(inDump(objects))).toEqual(['finalizer-pending ScaledObject/s?']);
  });

  it('judges kube-controller-manager by its Lease', () => {
    const lease = (age: number) =>
      object('coordination.k8s.io/v1', 'Lease', 'kube-system/kube-controller-manager', {
        spec: { renewTime: ago(age) },
      });
    expect(brief(inCluster([deleted(namespace('shop')), lease(3600)]))).toEqual([
      'controller-missing Lease/kube-controller-manager?',
    ]);
    expect(brief(inCluster([deleted(namespace('shop')), lease(2)]))).toEqual([
      'finalizer-pending Namespace/shop?',
    ]);
  });

  it('finds a Pod whose node has stopped answering, once its grace period is over', () => {
    const pod = core('Pod', 'shop/web', { spec: { nodeName: 'n1' } });
    const node = saying(core('Node', 'n1'), 'Ready', 'Unknown');
    expect(brief(inCluster([deleted(pod), node]))).toEqual(['controller-missing Node/n1']);
    expect(inCluster([deleted(pod, -20), node])).toEqual([]);
  });
});
