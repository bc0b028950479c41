import { annotated, event, managed, object, ownedBy } from '../objects';
import { definition, going, HOUR, operator, unready, webhook, type Report } from './cluster';

const MANAGED = 'finalizer.managedresource.crossplane.io';
const unsynced = (apiVersion: string, kind: string, name: string, message: string, spec: object) =>
  annotated(
    unready(going(apiVersion, kind, name, MANAGED, { spec }), 'ReconcileError', message, HOUR, 'Synced'),
    { 'crossplane.io/external-name': name },
  );

export const COMPOSITIONS: Report[] = [
  {
    source: 'crossplane 2173: a claim has an empty reference to a composite that is gone',
    objects: () => {
      const claim = going(
        'devops.example.org/v1alpha1',
        'GitLabRunner',
        'default/main',
        'finalizer.apiextensions.crossplane.io',
        {
          spec: {
            resourceRef: { apiVersion: 'devops.example.org/v1alpha1', kind: 'XGitLabRunner', name: '' },
          },
        },
      );
      return [
        ...operator('crossplane-system/crossplane', { 'devops.example.org': ['*'] }),
        claim,
        event(
          claim,
          'BindCompositeResource',
          'cannot get referenced composite resource: resource name may not be empty',
        ),
      ];
    },
    cause: /main/,
    says: /rejects what its spec.*name may not be empty/,
    remedy: /let go/,
  },
  {
    source: 'crossplane 4165: a webhook refuses the delete of a composed resource',
    objects: () => [
      ...operator('crossplane-system/crossplane', { 'example.org': ['*'] }),
      ...operator('guard/delete-guard', {}),
      webhook('guard.example.org', 'guard/delete-guard', '', [], {
        rules: [{ operations: ['DELETE'], apiGroups: ['compute.gcp.upbound.io'], resources: ['disks'] }],
      }),
      definition('example.org/v1', 'XStack', { scope: 'Cluster' }),
      object('example.org/v1', 'XStack', 'other'),
      ownedBy(object('example.org/v1', 'XStack', 'shop-x7k2p'), managed('Disk', 'data')),
    ],
    cause: /Disk\/data/,
    says: /guard.example.org, which likely refuses/,
    remedy: /what it asks for/,
  },
  {
    source: 'provider-sql 85: a config was deleted while a database used it',
    objects: () => [
      unsynced(
        'postgresql.sql.crossplane.io/v1alpha1',
        'Database',
        'orders',
        'connect failed: cannot get ProviderConfig: ProviderConfig.postgresql.sql.crossplane.io "orders" not found',
        { forProvider: {}, providerConfigRef: { name: 'orders' } },
      ),
    ],
    cause: /ProviderConfig/,
    says: /is gone/,
    remedy: /Restore/,
  },
  {
    source: 'provider-sql 54: the password Secret of a user was deleted first',
    objects: () => [
      object('mysql.sql.crossplane.io/v1alpha1', 'ProviderConfig', 'default'),
      unsynced(
        'mysql.sql.crossplane.io/v1alpha1',
        'User',
        'app',
        'observe failed: cannot get password secret: Secret "app-password" not found',
        { forProvider: { passwordSecretRef: { name: 'app-password', namespace: 'shop', key: 'password' } } },
      ),
    ],
    cause: /app-password/,
    says: /is gone/,
    remedy: /Restore/,
  },
];
