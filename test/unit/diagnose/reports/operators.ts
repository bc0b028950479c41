import { ago, core, deleted, event, held, object, ownedBy, saying, withMeta } from '../objects';
import {
  addedBy,
  definition,
  going,
  goingNamespace,
  HOUR,
  operator,
  reconcilerError,
  type Report,
} from './cluster';

const atlas = () => operator('atlas/mongodb-atlas-operator', { 'atlas.mongodb.com': ['*'] });
const btp = () => operator('btp/sap-btp-operator', { 'services.cloud.sap.com': ['*'] });
const instance = () =>
  going(
    'services.cloud.sap.com/v1',
    'ServiceInstance',
    'shop/hana',
    'services.cloud.sap.com/sap-btp-finalizer',
  );

export const OPERATORS: Report[] = [
  {
    source: 'mongodb-atlas-kubernetes 425: the API key went before the project',
    objects: () => [
      ...atlas(),
      goingNamespace('shop'),
      saying(
        going('atlas.mongodb.com/v1', 'AtlasProject', 'shop/main', 'mongodbatlas/finalizer', {
          spec: { connectionSecretRef: { name: 'api-key' } },
        }),
        'ProjectReady',
        'False',
        'AtlasCredentialsNotProvided',
        'Secret "api-key" not found',
      ),
    ],
    cause: /Secret\/api-key/,
    says: /gone/,
    remedy: /Clean up by hand, then remove the finalizer/,
  },
  {
    source: 'vault-secrets-operator 100: the operator went with the namespace',
    objects: () => [
      goingNamespace('vso'),
      addedBy(
        'vault-secrets-operator',
        going(
          'secrets.hashicorp.com/v1beta1',
          'VaultAuth',
          'vso/default',
          'vaultauth.secrets.hashicorp.com/finalizer',
        ),
      ),
      addedBy(
        'vault-secrets-operator',
        going(
          'secrets.hashicorp.com/v1beta1',
          'VaultConnection',
          'vso/default',
          'vaultconnection.secrets.hashicorp.com/finalizer',
        ),
      ),
    ],
    cause: /Deployment\/vault-secrets-operator/,
    says: /not in any namespace/,
    remedy: /install|remove the finalizer/i,
  },
  {
    source: 'ray 21684: the kopf operator went with the namespace',
    objects: () => [
      goingNamespace('ray'),
      addedBy(
        'kopf',
        going('cluster.ray.io/v1', 'RayCluster', 'ray/example', 'kopf.zalando.org/KopfFinalizerMarker'),
      ),
    ],
    cause: /RayCluster\/example/,
    says: /no controller|not running|uninstalled|is gone/i,
    remedy: /install|remove the finalizer/i,
  },
  {
    source: 'onepassword-operator 55: the operator was uninstalled first',
    objects: () => [
      addedBy(
        'manager',
        going('onepassword.com/v1', 'OnePasswordItem', 'shop/login', 'onepassword.com/finalizer.secret'),
      ),
      core('Secret', 'shop/login'),
    ],
    cause: /OnePasswordItem\/login/,
    says: /no controller|not running|uninstalled|is gone/i,
    remedy: /install|remove the finalizer/i,
  },
  {
    source: 'sap-btp-service-operator 458: a binding made outside the cluster holds the instance',
    objects: () => [
      ...btp(),
      saying(
        instance(),
        'Succeeded',
        'False',
        'DeleteFailed',
        'ServiceInstance delete failed: could not delete instance due to 1 existing bindings',
      ),
    ],
    cause: /ServiceInstance\/hana/,
    says: /existing bindings/,
    remedy: /(delete|remove|detach).*(depend|uses|names|binding)/i,
  },
  {
    source: 'sap-btp-service-operator 153: the service refuses while clones exist',
    objects: () => [
      ...btp(),
      saying(
        instance(),
        'Succeeded',
        'False',
        'DeleteFailed',
        'BrokerError: Status: 422; Description: There still exist clone instances',
      ),
    ],
    cause: /ServiceInstance\/hana/,
    says: /clone instances/,
    remedy: /(delete|remove|detach).*(depend|uses|names|clone)/i,
  },
  {
    source: 'service-catalog 2132: a live binding holds the instance',
    objects: () => [
      ...operator('catalog/controller-manager', { 'servicecatalog.k8s.io': ['*'] }),
      saying(
        going(
          'servicecatalog.k8s.io/v1beta1',
          'ServiceInstance',
          'shop/db',
          'kubernetes-incubator/service-catalog',
        ),
        'Ready',
        'False',
        'DeprovisionBlockedByExistingCredentials',
        'All associated ServiceBindings must be removed before this ServiceInstance can be deleted',
      ),
      held(
        object('servicecatalog.k8s.io/v1beta1', 'ServiceBinding', 'shop/app', {
          spec: { instanceRef: { name: 'db' } },
        }),
        'kubernetes-incubator/service-catalog',
      ),
    ],
    cause: /ServiceBinding\/app/,
    says: /./,
    remedy: /delete/i,
  },
  {
    source: 'kserve 2119: the controller runs and has stopped working',
    objects: () => [
      ...operator('kserve/kserve-controller-manager', { 'serving.kserve.io': ['inferenceservices'] }),
      saying(
        going('serving.kserve.io/v1beta1', 'InferenceService', 'ml/iris', 'inferenceservice.finalizers'),
        'Ready',
        'True',
      ),
    ],
    cause: /InferenceService\/iris|kserve-controller/,
    says: /kserve-controller-manager/,
    remedy: /restart/,
  },
  {
    source: 'rancher/turtles 2303: the add-on was disabled and left its finalizer',
    objects: () => [
      ...operator('capi-system/capi-controller-manager', { 'cluster.x-k8s.io': ['*'] }),
      ...operator('cattle-system/rancher', { '*': ['*'] }),
      addedBy(
        'manager',
        going('cluster.x-k8s.io/v1beta1', 'Cluster', 'fleet/edge', 'capicluster.turtles.cattle.io'),
      ),
    ],
    cause: /Cluster\/edge/,
    says: /no controller|not running|uninstalled|is gone/i,
    remedy: /install|remove the finalizer/i,
  },
  {
    source: 'koperator 414: the Kafka cluster of a topic is being deleted and has no brokers left',
    objects: () => [
      ...operator('kafka/kafka-operator', { 'kafka.banzaicloud.io': ['*'] }),
      goingNamespace('events'),
      going(
        'kafka.banzaicloud.io/v1beta1',
        'KafkaCluster',
        'events/kafka',
        'topics.kafkaclusters.kafka.banzaicloud.io',
      ),
      going(
        'kafka.banzaicloud.io/v1alpha1',
        'KafkaTopic',
        'events/orders',
        'finalizer.kafkatopics.kafka.banzaicloud.io',
        { spec: { clusterRef: { name: 'kafka' } } },
      ),
    ],
    cause: /KafkaTopic\/orders/,
    says: /./,
    remedy: /remove the finalizer/i,
  },
  {
    source: 'ingress-gce 1720: a backend service still uses the endpoint group',
    objects: () => {
      const group = going(
        'networking.gke.io/v1beta1',
        'ServiceNetworkEndpointGroup',
        'shop/k8s1-web',
        'networking.gke.io/neg-finalizer',
      );
      return [
        goingNamespace('shop'),
        group,
        event(
          group,
          'NegCRError',
          "failed to delete NEG k8s1-web in europe-west1-b: googleapi: Error 400: The network_endpoint_group resource 'k8s1-web' is already being used by 'backendServices/web', resourceInUseByAnotherResource",
        ),
      ];
    },
    cause: /ServiceNetworkEndpointGroup\/k8s1-web/,
    says: /being used by/,
    remedy: /(delete|remove|detach).*(depend|uses|names|backend)/i,
  },
  {
    source: 'anax 2021: the Deployment of the operator was removed before its object and its CRD',
    objects: () => [
      deleted(
        held(definition('ibm.com/v1', 'Topservice'), 'customresourcecleanup.apiextensions.k8s.io'),
        2 * HOUR,
      ),
      going('ibm.com/v1', 'Topservice', 'edge/top', 'finalizer.ibm.com'),
    ],
    cause: /top/,
    says: /uninstalled/,
    remedy: /Install|remove the finalizer/,
  },
  {
    source: 'openchoreo 4541: a policy in the spec holds the finalizer on purpose',
    objects: () => [
      ...operator('openchoreo/controller-manager', { 'openchoreo.dev': ['resourcereleasebindings'] }),
      saying(
        going(
          'openchoreo.dev/v1alpha1',
          'ResourceReleaseBinding',
          'shop/repro',
          'openchoreo.dev/resourcereleasebinding-cleanup',
          { spec: { retainPolicy: 'Retain' } },
        ),
        'Finalizing',
        'True',
        'RetainHold',
        'retainPolicy is Retain; set it to Delete to let the deletion finish',
      ),
    ],
    cause: /repro/,
    says: /retainPolicy/,
    remedy: /protection|policy|what the message/i,
  },
  {
    source: 'java-operator-sdk 1876: the namespace swept away the role that its operator had there',
    objects: () => [
      ...operator('flink/flink-kubernetes-operator', {}),
      ...['flink', 'kube-system'].flatMap((home) => [
        object('rbac.authorization.k8s.io/v1', 'Role', `${home}/leases`),
        object('rbac.authorization.k8s.io/v1', 'RoleBinding', `${home}/leases`),
      ]),
      goingNamespace('jobs'),
      addedBy(
        'fabric8-kubernetes-client',
        going(
          'flink.apache.org/v1beta1',
          'FlinkDeployment',
          'jobs/etl',
          'flinkdeployments.flink.apache.org/finalizer',
        ),
      ),
    ],
    cause: /flink-kubernetes-operator/,
    says: /role|permission|right/,
    remedy: /ClusterRole|Grant|remove the finalizer/i,
  },
  {
    source: 'hermes-operator 93: the Job for the last backup fails',
    objects: () => {
      const instance = going(
        'hermes.agent/v1',
        'HermesInstance',
        'shop/bot',
        'hermes.agent/backup-on-delete',
      );
      const job = withMeta(
        saying(
          object('batch/v1', 'Job', 'shop/bot-backup-final'),
          'Failed',
          'True',
          'BackoffLimitExceeded',
          'Job has reached the specified backoff limit',
        ),
        { creationTimestamp: ago(2 * HOUR - 2) },
      );
      return [
        ...operator('hermes/hermes-operator', { 'hermes.agent': ['hermesinstances'] }),
        instance,
        ownedBy(instance, job),
      ];
    },
    cause: /bot-backup-final/,
    says: /fail/,
    remedy: /log/,
  },
  {
    source: 'wso2/api-platform 3323: a retry of the delete gets 404',
    objects: () => [
      ...operator('wso2/gateway-operator', { 'gateway.api-platform.wso2.com': ['llmproxies'] }),
      going(
        'gateway.api-platform.wso2.com/v1alpha1',
        'LlmProxy',
        'ai/chat',
        'gateway.api-platform.wso2.com/finalizer',
      ),
    ],
    logs: { 'wso2/gateway-operator': [reconcilerError('LlmProxy ai/chat', 'delete returned status 404')] },
    cause: /chat/,
    says: /gone already/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'datadog-operator 654: the operator went with the namespace of its agent',
    objects: () => [
      goingNamespace('datadog'),
      going('datadoghq.com/v2alpha1', 'DatadogAgent', 'datadog/datadog', 'finalizer.agent.datadoghq.com'),
    ],
    cause: /datadog/,
    says: /uninstalled/,
    remedy: /Install/,
  },
  {
    source: 'grafana-operator 79: the operator went with the project of its data source',
    objects: () => [
      goingNamespace('prom'),
      going('integreatly.org/v1alpha1', 'GrafanaDataSource', 'prom/prometheus-ds', 'grafana.cleanup'),
    ],
    cause: /prometheus-ds/,
    says: /uninstalled/,
    remedy: /Install/,
  },
];
