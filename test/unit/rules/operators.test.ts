import { describe, expect, it } from 'vitest';
import type { Finding } from '@/lib/diagnose/finding';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { pluralOf } from '@/lib/model/plural';
import { rehearse } from '@/lib/rehearse/rehearse';
import { draftPlan } from '@/lib/run/draft-plan';
import {
  annotated,
  brief,
  deleted,
  event,
  held,
  inCluster,
  liveGraph,
  namespace,
  NOW,
  object,
  ownedBy,
  withMeta,
} from '../diagnose/objects';
import { HOUR, operator, wholeCluster } from '../diagnose/reports/cluster';

// What the shipped rules know of each operator. The objects are model-written, after each operator's source.

/** `type` is `Kind.group`. */
function made(type: string, path: string, finalizer?: string, spec?: object): KubeObject {
  const [kind = '', ...group] = type.split('.');
  const base = object(group.length > 0 ? `${group.join('.')}/v1` : 'v1', kind, path, { spec });
  return finalizer ? held(base, finalizer) : base;
}

/** Under a name that no rule has, so that only its rights show what it is. */
function controllerOf(...objects: KubeObject[]): KubeObject[] {
  const rights: Record<string, string[]> = {};
  for (const { apiVersion, kind } of objects) (rights[apiVersion.slice(0, -3)] ??= []).push(pluralOf(kind));
  // Many operators may update a built-in kind, so the one that counts has kinds of the finalizer's vendor too.
  for (const finalizer of objects.flatMap(({ metadata }) => metadata.finalizers ?? []))
    rights[finalizer.split('/')[0]!] ??= ['others'];
  return operator('system/renamed', rights);
}

const findingsIn = (objects: KubeObject[]) =>
  inCluster(wholeCluster([...objects, ...controllerOf(...objects)]));
const wordsOf = (finding?: Finding) => `${finding?.summary} ${finding?.remedies[0]?.consequence}`;
const long = (one: KubeObject) => deleted(one, 2 * HOUR);
const justNow = (one: KubeObject) => deleted(one, 20);

function planOf(objects: KubeObject[], targets = objects) {
  const graph = liveGraph(wholeCluster([...objects, ...controllerOf(...objects)]));
  const cluster = { context: 'test', server: 'https://test.invalid', uid: 'test' };
  return { graph, plan: draftPlan(graph, { cluster, wanted: targets.map(refOf), options: {}, runs: [] }) };
}

describe.for<[string, string, RegExp]>([
  ['CephCluster.ceph.rook.io', 'cephcluster.ceph.rook.io', /PersistentVolume.*allowUninstallWithVolumes/],
  ['CephFilesystem.ceph.rook.io', 'cephfilesystem.ceph.rook.io', /HEALTH_ERR/],
  ['Secret', 'ceph.rook.io/disaster-protection', /last step of deleting the CephCluster/],
  ['ObjectBucketClaim.objectbucket.io', 'objectbucket.io/finalizer', /object store still runs/],
  ['Snapshot.longhorn.io', 'longhorn.io', /Take another snapshot/],
  ['BackupVolume.longhorn.io', 'longhorn.io', /BackupTarget/],
  ['LogicalVolume.topolvm.io', 'topolvm.io/logicalvolume', /volume's own node/],
  ['ZFSVolume.zfs.openebs.io', 'zfs.openebs.io/finalizer', /volume's own node/],
  ['LVMVolume.local.openebs.io', 'lvm.openebs.io/finalizer', /volume's own node/],
  ['VirtualMachineInstance.kubevirt.io', 'kubevirt.io/foregroundDeleteVirtualMachine', /virt-handler/],
  ['VirtualMachine.kubevirt.io', 'snapshot.kubevirt.io/snapshot-source-protection', /VirtualMachineSnapshot/],
  ['BareMetalHost.metal3.io', 'baremetalhost.metal3.io', /automatedCleaningMode/],
  ['Secret', 'baremetalhost.metal3.io/secret', /BareMetalHost that names/],
  ['Cluster.provisioning.cattle.io', 'wrangler.cattle.io/provisioning-cluster-remove', /RKEControlPlane/],
  ['GitRepo.fleet.cattle.io', 'fleet.cattle.io/gitrepo-finalizer', /Bundles/],
  ['Bundle.fleet.cattle.io', 'fleet.cattle.io/bundle-finalizer', /BundleDeployments/],
  [
    'ManifestWork.work.open-cluster-management.io',
    'cluster.open-cluster-management.io/manifest-work-cleanup',
    /offline/,
  ],
  [
    'ManagedCluster.cluster.open-cluster-management.io',
    'cluster.open-cluster-management.io/api-resource-cleanup',
    /ManifestWorks/,
  ],
  [
    'RoleBinding.rbac.authorization.k8s.io',
    'cluster.open-cluster-management.io/manifest-work-cleanup',
    /last ManifestWork/,
  ],
  ['Work.work.karmada.io', 'karmada.io/execution-controller', /member cluster/],
  ['ClusterDeployment.hive.openshift.io', 'hive.openshift.io/deprovision', /protected-delete/],
  [
    'Ingress.networking.internal.knative.dev',
    'ingresses.networking.internal.knative.dev',
    /networking layer/,
  ],
  ['PipelineRun.tekton.dev', 'results.tekton.dev/pipelinerun', /Results API/],
  ['Workflow.argoproj.io', 'workflows.argoproj.io/artifact-gc', /forceFinalizerRemoval/],
  ['EventBus.argoproj.io', 'eventbus-controller', /called default/],
  ['SecretStore.external-secrets.io', 'secretstore.externalsecrets.io/finalizer', /PushSecret/],
  ['KeycloakClient.v1.edp.epam.com', 'keycloak.client.operator.finalizer.name', /signs in to Keycloak/],
  ['ClusterQueue.kueue.x-k8s.io', 'kueue.x-k8s.io/resource-in-use', /quota reserved/],
  ['Restore.velero.io', 'restores.velero.io/external-resources-finalizer', /BackupStorageLocation/],
  ['PerconaXtraDBCluster.pxc.percona.com', 'percona.com/delete-pxc-pods-in-order', /only one Pod/],
  ['PerconaXtraDBClusterBackup.pxc.percona.com', 'percona.com/delete-backup', /Secret still exists/],
  ['PerconaServerMongoDB.psmdb.percona.com', 'delete-psmdb-pods-in-order', /working replica set/],
  ['Database.postgresql.cnpg.io', 'cnpg.io/deleteDatabase', /primary Pod.*hibernated/],
  [
    'PostgresCluster.postgres-operator.crunchydata.com',
    'postgres-operator.crunchydata.com/finalizer',
    /instance Pod/,
  ],
  ['Grant.k8s.mariadb.com', 'grant.k8s.mariadb.com/finalizer', /every replica/],
  [
    'CassandraDatacenter.cassandra.datastax.com',
    'finalizer.cassandra.datastax.com',
    /decommission-on-delete/,
  ],
  ['FlinkSessionJob.flink.apache.org', 'flinksessionjobs.flink.apache.org/finalizer', /JobManager/],
  ['RayCluster.ray.io', 'ray.io/gcs-ft-redis-cleanup-finalizer', /Redis still runs/],
  ['GrafanaFolder.grafana.integreatly.org', 'operator.grafana.com/finalizer', /instanceSelector/],
  ['DatadogMonitor.datadoghq.com', 'finalizer.monitor.datadoghq.com', /application keys/],
  ['ServiceAccount', 'tigera.io/cni-protector', /what holds the Installation/],
  ['Subnet.kubeovn.io', 'kubeovn.io/kube-ovn-controller', /address as in use/],
  ['ServiceDefaults.consul.hashicorp.com', 'finalizers.consul.hashicorp.com', /Consul servers/],
  ['ServiceNetworkEndpointGroup.networking.gke.io', 'networking.gke.io/neg-finalizer', /backend service/],
  [
    'AutoscalingRunnerSet.actions.github.com',
    'autoscalingrunnerset.actions.github.com/finalizer',
    /githubConfigSecret/,
  ],
  [
    'EphemeralRunner.actions.github.com',
    'ephemeralrunner.actions.github.com/runner-registration-finalizer',
    /job runs/,
  ],
  ['Secret', 'actions.github.com/cleanup-protection', /AutoscalingRunnerSet/],
  ['Workspace.app.terraform.io', 'workspace.app.terraform.io/finalizer', /destroy run/],
  ['Widget.acme.io', 'kopf.zalando.org/KopfFinalizerMarker', /stop watching/],
  [
    'ClusterServiceVersion.operators.coreos.com',
    'operators.coreos.com/csv-cleanup',
    /webhook configurations/,
  ],
  ['Stack.pulumi.com', 'finalizer.stack.pulumi.com', /destroyOnFinalize/],
  ['NetworkChaos.chaos-mesh.org', 'chaos-mesh/records', /cleanFinalizer=forced/],
])('a silent %s with %s', ([type, finalizer, says]) => {
  const one = made(type, 'shop/a', finalizer);

  it('is explained once it is overdue', () => {
    const findings = findingsIn([long(one)]);
    expect(brief(findings)).toEqual([`finalizer-pending ${one.kind}/a?`]);
    expect(wordsOf(findings[0])).toMatch(says);
  });

  it('has no finding while idle or just deleted, and blocks no plan', () => {
    expect(brief(findingsIn([one, justNow(made(type, 'shop/b', finalizer))]))).toEqual([]);
    expect(planOf([one]).plan.blockers).toEqual([]);
  });
});

describe.for<[string, string, KubeObject]>([
  [
    'CephCluster.ceph.rook.io shop/a',
    'cephcluster.ceph.rook.io',
    made('CephBlockPool.ceph.rook.io', 'shop/b'),
  ],
  [
    'Installation.operator.tigera.io a',
    'operator.tigera.io/apiserver-controller',
    made('APIServer.operator.tigera.io', 'b'),
  ],
  [
    'Installation.operator.tigera.io a',
    'operator.tigera.io/goldmane-controller',
    made('Goldmane.operator.tigera.io', 'b'),
  ],
  [
    'Installation.operator.tigera.io a',
    'operator.tigera.io/whisker-controller',
    made('Whisker.operator.tigera.io', 'b'),
  ],
  [
    'Installation.operator.tigera.io a',
    'operator.tigera.io/gatewayapi-controller',
    made('GatewayAPI.operator.tigera.io', 'b'),
  ],
  [
    'EventBus.argoproj.io shop/a',
    'eventbus-controller',
    made('Sensor.argoproj.io', 'shop/b', undefined, { eventBusName: 'a' }),
  ],
  [
    'Vpc.kubeovn.io a',
    'kubeovn.io/kube-ovn-controller',
    made('Subnet.kubeovn.io', 'b', undefined, { vpc: 'a' }),
  ],
  [
    'Topology.kueue.x-k8s.io a',
    'kueue.x-k8s.io/resource-in-use',
    made('ResourceFlavor.kueue.x-k8s.io', 'b', undefined, { topologyName: 'a' }),
  ],
  [
    'AdmissionCheck.kueue.x-k8s.io a',
    'kueue.x-k8s.io/resource-in-use',
    made('ClusterQueue.kueue.x-k8s.io', 'b', undefined, { admissionChecks: ['a'] }),
  ],
])('%s with %s', ([name, finalizer, awaited]) => {
  const [type = '', path = ''] = name.split(' ');
  const waiter = made(type, path, finalizer);

  it('is held by what it waits for', () => {
    expect(brief(findingsIn([long(waiter), awaited]))).toEqual([`held-by-dependent ${awaited.kind}/b`]);
  });

  it('has no finding while idle, or while both go', () => {
    expect(brief(findingsIn([waiter, awaited]))).toEqual([]);
    expect(brief(findingsIn([waiter, held(awaited, finalizer)].map(justNow)))).toEqual([]);
  });

  it('goes last in a plan that passes its rehearsal', async () => {
    const { graph, plan } = planOf([waiter, awaited]);
    expect(plan.blockers).toEqual([]);
    expect(
      plan.removes.toSorted((a, b) => a.wave - b.wave).map(({ ref, wave }) => `${wave} ${ref.name}`),
    ).toEqual(['1 b', '2 a']);
    expect((await rehearse(graph, plan, NOW)).plan.isClean).toBe(true);
  });
});

it('the namespace of Rook goes with its pools first, then its cluster, and then its operator', async () => {
  const cluster = made('CephCluster.ceph.rook.io', 'system/ceph', 'cephcluster.ceph.rook.io');
  const pool = made('CephBlockPool.ceph.rook.io', 'system/pool', 'cephblockpool.ceph.rook.io');
  const keys = ownedBy(cluster, made('Secret', 'system/rook-ceph-mon', 'ceph.rook.io/disaster-protection'));
  const { graph, plan } = planOf([cluster, pool, keys], [namespace('system')]);
  const waveOf = (kind: string) => plan.removes.find(({ ref }) => ref.kind === kind)!.wave;
  expect(plan.blockers).toEqual([]);
  expect(waveOf('CephBlockPool')).toBeLessThan(waveOf('CephCluster'));
  expect(waveOf('CephCluster')).toBeLessThan(waveOf('Deployment'));
  expect((await rehearse(graph, plan, NOW)).plan.isClean).toBe(true);
});

it('a CephCluster does not wait for the pools of another namespace', () => {
  const cluster = made('CephCluster.ceph.rook.io', 'shop/a', 'cephcluster.ceph.rook.io');
  expect(findingsIn([justNow(cluster), made('CephBlockPool.ceph.rook.io', 'other/b')])).toEqual([]);
});

describe.for<[string, string, string, RegExp, 'at once'?]>([
  [
    'CephCluster.ceph.rook.io',
    'cephcluster.ceph.rook.io',
    'waiting for csi volume attachments in cluster "shop" to be cleaned up',
    /even a released one/,
  ],
  [
    'CephBlockPool.ceph.rook.io',
    'cephblockpool.ceph.rook.io',
    'pool "a" contains images or snapshots and cannot be deleted',
    /force-deletion/,
  ],
  [
    'CephFilesystemSubVolumeGroup.ceph.rook.io',
    'cephfilesystemsubvolumegroup.ceph.rook.io',
    'failed to delete ceph filesystem subvolume group "a", remove the subvolumes first',
    /NFS exports/,
  ],
  [
    'TridentBackendConfig.trident.netapp.io',
    'trident.netapp.io',
    'Backend is in a deleting state, cannot proceed with the TridentBackendConfig deletion.',
    /last of its volumes/,
  ],
  [
    'VolumeSnapshot.snapshot.storage.k8s.io',
    'snapshot.storage.kubernetes.io/volumesnapshot-in-group-protection',
    'deletion of the individual volume snapshot shop/a is not allowed as it belongs to group snapshot shop/all.',
    /VolumeGroupSnapshot/,
  ],
  [
    'ManagedCluster.cluster.open-cluster-management.io',
    'cluster.open-cluster-management.io/resource-cleanup',
    'The resource manifestworks is remaning, the remaining count is 2, the finalizer pending count is 2',
    /cluster's agent/,
  ],
  [
    'Machine.machine.openshift.io',
    'machine.machine.openshift.io',
    'Drain operation currently blocked by: [{Name:EtcdQuorumOperator Owner:clusteroperator/etcd}]',
    /lifecycle hook/,
  ],
  [
    'EventBus.argoproj.io',
    'eventbus-controller',
    'can not delete an EventBus with 2 Sensors connected',
    /called default/,
  ],
  [
    'KeycloakRealm.v1.edp.epam.com',
    'v1.edp.epam.com/finalizer',
    'keycloak is not available',
    /says that it is connected/,
  ],
  [
    'Restore.velero.io',
    'restores.velero.io/external-resources-finalizer',
    'bsl default is unavailable, cannot get the backup info',
    /BackupStorageLocation/,
  ],
  [
    'Queue.rabbitmq.com',
    'deletion.finalizers.queues.rabbitmq.com',
    'cannot delete queue a because it has ready messages',
    /deleteIfEmpty/,
  ],
  [
    'AtlasProject.atlas.mongodb.com',
    'mongodbatlas/finalizer',
    'the project cannot be deleted until dependencies were removed',
    /AtlasCustomRoles/,
  ],
  [
    'Terraform.infra.contrib.fluxcd.io',
    'finalizers.tf.contrib.fluxcd.io',
    'Source is not ready, artifact not found',
    /sourceRef/,
  ],
  [
    'Queue.rabbitmq.com',
    'deletion.finalizers.queues.rabbitmq.com',
    'resource is not allowed to reference defined cluster reference.',
    /topology-allowed-namespaces/,
    'at once',
  ],
  [
    'KafkaTopic.kafka.strimzi.io',
    'strimzi.io/topic-operator',
    'org.apache.kafka.common.errors.TopicDeletionDisabledException',
    /delete\.topic\.enable/,
    'at once',
  ],
])('%s with %s that says "%s"', ([type, finalizer, message, says, atOnce]) => {
  const one = made(type, 'shop/a', finalizer);
  const findingsAbout = (going: KubeObject) => findingsIn([going, event(going, 'Failed', message)]);

  it('is explained', () => {
    const findings = findingsAbout(long(one));
    expect(brief(findings)).toEqual([`known-error ${one.kind}/a`]);
    expect(wordsOf(findings[0])).toMatch(says);
  });

  it(atOnce ? 'is reported at once' : 'gets time to pass', () => {
    expect(findingsAbout(justNow(one))).toHaveLength(atOnce ? 1 : 0);
  });
});

describe.for<[string, string, string, RegExp]>([
  [
    'ClickHouseInstallation.clickhouse.altinity.com',
    'finalizer.clickhouseinstallation.altinity.com',
    'clickhouse-operator',
    /volume claims/,
  ],
  ['KubeVirt.kubevirt.io', 'kubevirt.io/foregroundDeleteKubeVirt', 'virt-operator', /webhooks/],
  ['App.kappctrl.k14s.io', 'finalizers.kapp-ctrl.k14s.io/delete', 'kapp-controller', /that it deployed/],
  ['CDI.cdi.kubevirt.io', 'operator.cdi.kubevirt.io', 'cdi-operator', /parts of CDI/],
  [
    'RabbitmqCluster.rabbitmq.com',
    'deletion.finalizers.rabbitmqclusters.rabbitmq.com',
    'rabbitmq-cluster-operator',
    /slow to stop/,
  ],
  [
    'Vhost.rabbitmq.com',
    'deletion.finalizers.vhosts.rabbitmq.com',
    'messaging-topology-operator',
    /stays in the broker/,
  ],
  [
    'InferenceService.serving.kserve.io',
    'inferenceservice.finalizers',
    'kserve-controller-manager',
    /TrainedModels/,
  ],
  ['Route.serving.knative.dev', 'routes.serving.knative.dev', '', /marked as routed/],
  [
    'TektonInstallerSet.operator.tekton.dev',
    'tektoninstallersets.operator.tekton.dev',
    '',
    /parts of Tekton/,
  ],
  [
    'VaultDynamicSecret.secrets.hashicorp.com',
    'vaultdynamicsecret.secrets.hashicorp.com/finalizer',
    '',
    /not revoked/,
  ],
  ['RedisCluster.redis.redis.opstreelabs.in', 'redisClusterFinalizer', '', /volume claims/],
  ['VMAgent.operator.victoriametrics.com', 'apps.victoriametrics.com/finalizer', '', /cluster roles/],
  [
    'OpenTelemetryCollector.opentelemetry.io',
    'opentelemetrycollector.opentelemetry.io/finalizer',
    '',
    /cluster roles/,
  ],
  ['Prometheus.monitoring.coreos.com', 'monitoring.coreos.com/status-cleanup', '', /in their status/],
  ['IstioRevision.sailoperator.io', 'sailoperator.io/sail-operator', '', /not uninstalled/],
  [
    'ManagedResource.resources.gardener.cloud',
    'resources.gardener.cloud/gardener-resource-manager',
    '',
    /target cluster/,
  ],
  ['Connector.tailscale.com', 'tailscale.com/finalizer', '', /tailnet/],
])('%s with %s', ([type, finalizer, workload, loses]) => {
  const one = made(type, 'shop/a', finalizer);

  it('says that its operator is gone, and what stripping it loses', () => {
    const findings = inCluster(wholeCluster([long(one)]));
    expect(brief(findings)).toEqual([
      `controller-missing ${workload ? `Deployment/${workload}` : `${one.kind}/a`}?`,
    ]);
    expect(String(findings[0]!.remedies.at(-1)!.consequence)).toMatch(loses);
  });

  it('does not miss an operator that has another name', () => {
    expect(brief(findingsIn([long(one)]))).toEqual([`finalizer-pending ${one.kind}/a?`]);
    expect(findingsIn([justNow(one)])).toEqual([]);
  });
});

const host = made('BareMetalHost.metal3.io', 'shop/a', 'baremetalhost.metal3.io');
const topic = made('KafkaTopic.kafka.strimzi.io', 'shop/a', 'strimzi.io/topic-operator');
const withSpec = (type: string, finalizer: string) => (spec?: object) =>
  made(type, 'shop/a', finalizer, spec);
const hive = withSpec('ClusterDeployment.hive.openshift.io', 'hive.openshift.io/deprovision');
const terraform = withSpec('Terraform.infra.contrib.fluxcd.io', 'finalizers.tf.contrib.fluxcd.io');
const workspace = withSpec('Workspace.app.terraform.io', 'workspace.app.terraform.io/finalizer');
const database = withSpec('Database.postgresql.cnpg.io', 'cnpg.io/deleteDatabase');

it.for([
  annotated(host, { 'baremetalhost.metal3.io/paused': '' }),
  annotated(hive(), { 'hive.openshift.io/reconcile-pause': 'true' }),
  annotated(workspace(), { 'app.terraform.io/paused': 'true' }),
  terraform({ suspend: true }),
])('a paused $kind blocks a plan, and explains a deletion', (paused) => {
  expect(planOf([paused]).plan.blockers.map(({ code }) => code)).toEqual(['paused']);
  expect(brief(findingsIn([justNow(paused)]))).toEqual([`paused ${paused.kind}/a`]);
});

it.for<[KubeObject, string | undefined]>([
  [host, 'unknown'],
  [topic, 'destroyed'],
  [annotated(topic, { 'strimzi.io/managed': 'false' }), 'unknown'],
  [withMeta(topic, { finalizers: [] }), undefined],
  [hive(), 'destroyed'],
  [hive({ preserveOnDelete: true }), 'kept'],
  [terraform({ destroyResourcesOnDeletion: true }), 'destroyed'],
  [terraform({ destroyResourcesOnDeletion: false }), 'unknown'],
  [workspace({ deletionPolicy: 'destroy' }), 'destroyed'],
  [workspace({ deletionPolicy: 'retain' }), 'kept'],
  [workspace(), 'unknown'],
  [database({ databaseReclaimPolicy: 'delete' }), 'destroyed'],
  [database({ databaseReclaimPolicy: 'retain' }), 'unknown'],
])('a plan gives the fate that the switches of its operator decide: %#', async ([one, fate]) => {
  const { graph, plan } = planOf([one]);
  expect(plan.removes.map(({ external }) => external?.fate)).toEqual([fate]);
  expect((await rehearse(graph, plan, NOW)).plan.isClean).toBe(true);
});
