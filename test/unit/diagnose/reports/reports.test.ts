import { describe, expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import type { KubeObject } from '@/lib/model/kube-object';
import { throughFile } from '../../snapshot/support';
import { ago, brief, deleted, inCluster, inDump, MINUTE, withMeta } from '../objects';
import { ACCESS } from './access';
import { ATTACHMENTS } from './attachments';
import { CLEANUPS } from './cleanups';
import { CLOUDS } from './clouds';
import { bundleOf, wholeCluster } from './cluster';
import { COMPOSITIONS } from './compositions';
import { DATABASES } from './databases';
import { DELIVERY } from './delivery';
import { FINALIZERS } from './finalizers';
import { GITOPS } from './gitops';
import { INFRASTRUCTURE } from './infrastructure';
import { LEFTOVERS } from './leftovers';
import { MACHINES } from './machines';
import { NETWORKING } from './networking';
import { NODES } from './nodes';
import { OBSTACLES } from './obstacles';
import { OPERATORS } from './operators';
import { PLATFORM } from './platform';
import { PROVIDERS } from './providers';
import { REFUSALS } from './refusals';
import { SERVICES } from './services';
import { SNAPSHOTS } from './snapshots';
import { STORAGE } from './storage';
import { STREAMS } from './streams';
import { UNINSTALLS } from './uninstalls';
import { WEBHOOKS } from './webhooks';
import { WORKLOADS } from './workloads';

// Model-written and model-labelled, after the public report that each names.
const REPORTS = [
  ...ACCESS,
  ...ATTACHMENTS,
  ...CLEANUPS,
  ...CLOUDS,
  ...COMPOSITIONS,
  ...DATABASES,
  ...DELIVERY,
  ...FINALIZERS,
  ...GITOPS,
  ...INFRASTRUCTURE,
  ...LEFTOVERS,
  ...MACHINES,
  ...NETWORKING,
  ...NODES,
  ...OBSTACLES,
  ...OPERATORS,
  ...PLATFORM,
  ...PROVIDERS,
  ...REFUSALS,
  ...SERVICES,
  ...SNAPSHOTS,
  ...STORAGE,
  ...STREAMS,
  ...UNINSTALLS,
  ...WEBHOOKS,
  ...WORKLOADS,
];

const findingsIn = ({ graph, clock }) => diagnose(graph, { now: clock.now() });

it.each(REPORTS.filter(({ isMissed }) => !isMissed))('$source', (report) => {
  const bundle = bundleOf(report);
  // Logs are read only from a dump.
  const live = report.logs ? [] : [inCluster(wholeCluster(report.objects()))];
  for (const [finding] of [...live, findingsIn(bundle), findingsIn(throughFile(bundle))]) {
    expect(`${finding?.cause.kind}/${finding?.cause.name}`).toMatch(report.cause);
    expect(`${finding?.summary} ${finding?.message}`).toMatch(report.says);
    const { title, consequence, commands } = finding!.remedies[0]!;
    expect([title, consequence, ...commands].join(' ')).toMatch(report.remedy);
  }
});

it.each(REPORTS.filter(({ isMissed }) => isMissed))('makes up no cause for $source', (report) => {
  const findings = report.logs ? findingsIn(bundleOf(report)) : inCluster(wholeCluster(report.objects()));
  const codes = findings.map(({ code }) => code);
  expect([...new Set(codes)]).toEqual([report.missedAs ?? 'finalizer-pending']);
  const { title, consequence } = findings[0]!.remedies[0]!;
  expect(`${title} ${consequence}`).toMatch(report.remedy);
});

describe('a healthy cluster', () => {
  const objectsOf = (source: string) => REPORTS.find((one) => one.source.startsWith(source))!.objects();
  const deletedAt = (secondsAgo: number, objects: KubeObject[]) =>
    objects.map((one) => (one.metadata.deletionTimestamp ? deleted(one, secondsAgo) : one));

  it('has no findings while idle', () => {
    for (const findingsOf of [inCluster, inDump]) expect(findingsOf(wholeCluster([]))).toEqual([]);
  });

  it.each([
    ['calico 6629', 20],
    ['tektoncd/chains 1755', 20],
    ['velero 6576', 20],
    ['kueue 1450', 20],
    ['rook 12516', 20],
    ['topolvm 715', 20],
    ['dell/csm 146', 20],
    ['kubernetes 77081', 20],
    ['cloudnative-pg 11360', 20],
    ['argo-workflows 13499', 20],
    ['percona-server-mongodb-operator 2137', 20],
    ['longhorn 4278', 20],
    ['openchoreo 4541', 20],
    ['knative-gcp 281', 20],
    ['splunk-operator 654', 20],
    ['kubernetes-client/go 33', 20],
    ['knative/eventing 2633', 20],
    ['kubermatic 11081', 20],
    ['db-operator 352', 20],
    ['multi-nic-cni 74', 20],
    ['Twingate/kubernetes-operator 403', 20],
    ['kubernetes 111251', 20],
    ['vsphere-csi-driver 4128', 20],
    ['envoyproxy/gateway 7287', 20],
    ['cluster-api-provider-hetzner 832', 20],
    ['cluster-api-provider-hetzner 2276', 20],
    ['kubernetes 109429', 20],
    ['external-snapshotter 1388', 20],
    ['k8s-eip-operator 236', 20],
    ['aws-load-balancer-controller 1629', 20],
    ['redis-enterprise-k8s-docs 214', 20],
    ['kubernetes 113426', 20],
    ['kyverno 2750', 20],
    ['external-snapshotter 349', 20],
    ['k8up 554', 20],
    ['aws-controllers-k8s 1151', 20],
    ['provider-aws 1729', 30 * MINUTE],
    ['karpenter 2169', 5 * MINUTE],
    ['cluster-api 10661', 5 * MINUTE],
    ['external-provisioner 414', 30 * MINUTE],
  ])('has none for what %s has, %d seconds into the deletion', (source, seconds) => {
    const objects = deletedAt(seconds, objectsOf(source));
    expect(brief(inCluster(wholeCluster(objects)))).toEqual([]);
  });

  it('has none for a flavor whose queue is going too, though a live queue holds it from the start', () => {
    const objects = deletedAt(20, objectsOf('kueue 249'));
    expect(brief(inCluster(wholeCluster(objects)))).toEqual(['held-by-dependent ClusterQueue/batch']);
    const both = objects.map((one) =>
      one.kind === 'ClusterQueue'
        ? deleted(withMeta(one, { finalizers: ['kueue.x-k8s.io/resource-in-use'] }), 20)
        : one,
    );
    expect(brief(inCluster(wholeCluster(both)))).toEqual([]);
  });

  it('has none for the first tries to delete a released volume', () => {
    const objects = objectsOf('vsphere-csi-driver 217').map((one) =>
      withMeta(one, { creationTimestamp: ago(MINUTE) }),
    );
    expect(brief(inCluster(wholeCluster(objects)))).toEqual([]);
  });
});
