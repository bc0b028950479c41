import { annotated, deleted, held, object, ownedBy, saying, withMeta } from '../objects';
import {
  addedBy,
  definition,
  going,
  goingNamespace,
  HOUR,
  operator,
  knativeServing,
  type Report,
} from './cluster';

const MANAGED = 'finalizer.managedresource.crossplane.io';
const goingDefinition = (apiVersion: string, kind: string, spec?: object) =>
  deleted(held(definition(apiVersion, kind, spec), 'customresourcecleanup.apiextensions.k8s.io'), 2 * HOUR);

export const UNINSTALLS: Report[] = [
  {
    source: 'longhorn 263: the manager was deleted before its volumes',
    objects: () => [
      going('longhorn.rancher.io/v1alpha1', 'Volume', 'longhorn-system/pvc-a12f', 'longhorn.rancher.io', {
        status: { state: 'detached' },
      }),
      going('longhorn.rancher.io/v1alpha1', 'EngineImage', 'longhorn-system/ei-3bda', 'longhorn.rancher.io', {
        status: { state: 'ready' },
      }),
      goingNamespace('longhorn-system'),
    ],
    cause: /pvc-a12f|ei-3bda/,
    says: /likely uninstalled/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'terraform-provider-flux 720: Flux was destroyed, and its CRD waits for the releases',
    objects: () => [
      goingDefinition('helm.toolkit.fluxcd.io/v2', 'HelmRelease'),
      saying(
        going('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'ingress/nginx', 'finalizers.fluxcd.io', {
          spec: { chart: { spec: { chart: 'ingress-nginx' } } },
        }),
        'Ready',
        'True',
        'InstallSucceeded',
        'Helm install succeeded for release ingress/nginx.v1',
      ),
    ],
    cause: /helm-controller/,
    says: /not in any namespace/,
    remedy: /^Remove the finalizer.*would delete all that they installed/,
  },
  {
    source: 'crossplane 4251: a Provider was deleted before its managed resources',
    objects: () => [
      ...operator('crossplane-system/crossplane', {
        'pkg.crossplane.io': ['*'],
        'apiextensions.crossplane.io': ['*'],
      }),
      definition('pkg.crossplane.io/v1', 'Provider', { scope: 'Cluster' }),
      definition('pkg.crossplane.io/v1', 'ProviderRevision', { scope: 'Cluster' }),
      ownedBy(
        object('pkg.crossplane.io/v1', 'ProviderRevision', 'provider-nop-ecc25c121431'),
        goingDefinition('nop.crossplane.io/v1alpha1', 'NopResource', { scope: 'Cluster' }),
      ),
      annotated(
        saying(
          saying(
            going('nop.crossplane.io/v1alpha1', 'NopResource', 'example', MANAGED, {
              spec: { forProvider: {}, deletionPolicy: 'Delete' },
            }),
            'Ready',
            'True',
            'Available',
          ),
          'Synced',
          'True',
          'ReconcileSuccess',
        ),
        { 'crossplane.io/external-name': 'example' },
      ),
    ],
    cause: /provider-nop/,
    says: /ProviderRevision.* gone/,
    remedy: /^Orphan.*Afterwards.*remove the finalizer/,
  },
  {
    source: 'kubernetes 95983: the controller of an Ingress was uninstalled',
    objects: () => [
      annotated(
        going('networking.k8s.io/v1', 'Ingress', 'game-2048/ingress-2048', 'ingress.k8s.aws/resources', {
          status: { loadBalancer: { ingress: [{ hostname: 'k8s-game2048-1.us-east-1.elb.amazonaws.com' }] } },
        }),
        { 'kubernetes.io/ingress.class': 'alb' },
      ),
    ],
    cause: /aws-load-balancer-controller/,
    says: /not in any namespace/,
    remedy: /Install the controller again/,
  },
  {
    source: 'strimzi-kafka-operator 11901: the operators and the Kafka went with the namespace',
    objects: () => [
      goingNamespace('kafka-test'),
      definition('kafka.strimzi.io/v1beta2', 'Kafka'),
      withMeta(
        saying(
          going('kafka.strimzi.io/v1beta2', 'KafkaTopic', 'kafka-test/bus', 'strimzi.io/topic-operator'),
          'Ready',
          'True',
        ),
        { labels: { 'strimzi.io/cluster': 'mbkf' } },
      ),
    ],
    cause: /Kafka\/mbkf/,
    says: /is gone/,
    remedy: /Clean up by hand/,
  },
  {
    source: 'cert-manager 1978: the controller was deleted before a challenge and its CRD',
    objects: () => [
      goingDefinition('certmanager.k8s.io/v1alpha1', 'Challenge'),
      goingNamespace('ambassador'),
      going(
        'certmanager.k8s.io/v1alpha1',
        'Challenge',
        'ambassador/certs-0',
        'finalizer.acme.cert-manager.io',
        { status: { state: 'pending' } },
      ),
    ],
    cause: /Deployment\/cert-manager/,
    says: /not in any namespace/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'knative/operator 1950: the operator was uninstalled, and what it installed still runs',
    objects: () => {
      const install = addedBy(
        'operator',
        saying(
          going(
            'operator.knative.dev/v1beta1',
            'KnativeServing',
            'knative-serving/knative-serving',
            'knativeservings.operator.knative.dev',
          ),
          'Ready',
          'True',
        ),
      );
      return [
        install,
        ...knativeServing().map((one) => (one.kind === 'Deployment' ? ownedBy(install, one) : one)),
      ];
    },
    cause: /KnativeServing/,
    says: /likely uninstalled/,
    remedy: /Install the controller again/,
  },
  {
    source: 'pixie 2059: OLM was uninstalled together with an operator that it manages',
    objects: () => [
      goingNamespace('px-operator'),
      going(
        'operators.coreos.com/v1alpha1',
        'ClusterServiceVersion',
        'px-operator/pixie-operator.v0.1.7',
        'operators.coreos.com/csv-cleanup',
        { status: { phase: 'Succeeded' } },
      ),
    ],
    cause: /olm-operator/,
    says: /not in any namespace/,
    remedy: /remove the finalizer/,
  },
];
