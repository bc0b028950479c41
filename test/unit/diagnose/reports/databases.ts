import { deleted, held, object, ownedBy } from '../objects';
import { definition, going, goingNamespace, HOUR, operator, reconcilerError, type Report } from './cluster';

const goingDefinition = (apiVersion: string, kind: string, spec?: object) =>
  deleted(held(definition(apiVersion, kind, spec), 'customresourcecleanup.apiextensions.k8s.io'), 2 * HOUR);
const installation = (path: string) =>
  going(
    'clickhouse.altinity.com/v1',
    'ClickHouseInstallation',
    path,
    'finalizer.clickhouseinstallation.altinity.com',
    { status: { status: 'Completed' } },
  );

export const DATABASES: Report[] = [
  {
    source: 'edp-keycloak-operator 62: the namespace swept away the Secret of a client',
    objects: () => [
      ...operator('keycloak/keycloak-operator', { 'v1.edp.epam.com': ['keycloakclients'] }),
      goingNamespace('shop'),
      going('v1.edp.epam.com/v1', 'KeycloakClient', 'shop/web', 'keycloak.client.operator.finalizer.name', {
        spec: { secret: '$keycloak-client-web-secret:clientSecret' },
      }),
    ],
    logs: {
      'keycloak/keycloak-operator': [
        reconcilerError(
          'KeycloakClient shop/web',
          'unable to serve keycloak client: unable to put keycloak client: error during convertCrToDto: unable to get secret, err: failed to get secret keycloak-client-web-secret: Secret "keycloak-client-web-secret" not found',
        ),
      ],
    },
    cause: /Secret\/keycloak-client/,
    says: /is gone/,
    remedy: /Clean up by hand/,
  },
  {
    source: 'keycloak-operator 446: the instance of a realm went with the namespace',
    objects: () => [
      goingNamespace('sso'),
      definition('keycloak.org/v1alpha1', 'Keycloak'),
      going('keycloak.org/v1alpha1', 'KeycloakRealm', 'sso/basic', 'realm.cleanup', {
        spec: { instanceSelector: { matchLabels: { app: 'sso' } } },
        status: { phase: 'reconciling', ready: true, message: '' },
      }),
    ],
    cause: /basic/,
    says: /no workload in the cluster belongs to keycloak\.org/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'clickhouse-operator 830: the operator and its CRD were deleted while a database runs',
    objects: () => [
      goingDefinition('clickhouse.altinity.com/v1', 'ClickHouseInstallation'),
      installation('default/simple-01'),
      ownedBy(
        installation('default/simple-01'),
        object('apps/v1', 'StatefulSet', 'default/chi-simple-01-cl-0-0', {
          spec: { replicas: 1, template: { spec: { containers: [{ name: 'clickhouse' }] } } },
          status: { observedGeneration: 1, readyReplicas: 1 },
        }),
      ),
    ],
    cause: /^Deployment\/clickhouse-operator$/,
    says: /simple-01.*is not in any namespace/,
    remedy: /^Back up.*accident.*StatefulSet\/chi-simple/,
  },
  {
    source: 'clickhouse-operator 1043: the operator went with the namespace',
    objects: () => [goingNamespace('posthog'), installation('posthog/posthog')],
    cause: /^Deployment\/clickhouse-operator$/,
    says: /posthog.*is not in any namespace/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'kubecarrier 280: the controller of a kind was removed along with its CRD',
    objects: () => [
      ...operator('kubecarrier-system/kubecarrier-operator', { 'operator.kubecarrier.io': ['catapults'] }),
      goingDefinition('eu-west-1.team-a/v1alpha1', 'CouchDB'),
      going('eu-west-1.team-a/v1alpha1', 'CouchDB', 'shop/db', 'catapult.kubecarrier.io/controller'),
    ],
    cause: /CouchDB\/db/,
    says: /no controller is seen.*uninstalled/,
    remedy: /remove the finalizer/,
  },
];
