import { annotated, saying } from '../objects';
import { going, HOUR, operator, unready, type Report } from './cluster';

const MANAGED = 'finalizer.managedresource.crossplane.io';
const ack = (service: string, kind: string, name: string, message: string, spec: object = {}) => [
  ...operator(`ack-system/ack-${service}-controller`, { [`${service}.services.k8s.aws`]: ['*'] }),
  saying(
    going(
      `${service}.services.k8s.aws/v1alpha1`,
      kind,
      `shop/${name}`,
      `finalizers.${service}.services.k8s.aws/${kind}`,
      { spec, status: { ackResourceMetadata: { arn: `arn:aws:${service}:us-west-1:111122223333:${name}` } } },
    ),
    'ACK.Terminal',
    'True',
    undefined,
    message,
  ),
];
const unsynced = (apiVersion: string, kind: string, name: string, message: string, spec: object) =>
  annotated(
    unready(going(apiVersion, kind, name, MANAGED, { spec }), 'ReconcileError', message, HOUR, 'Synced'),
    { 'crossplane.io/external-name': name },
  );

export const REFUSALS: Report[] = [
  {
    source: 'aws-controllers-k8s 1151: a refusal is terminal, and outlives the instances that caused it',
    objects: () =>
      ack(
        'rds',
        'DBCluster',
        'orders',
        'InvalidDBClusterStateFault: Cluster cannot be deleted, it still contains DB instances in non-deleting state.\n\tstatus code: 400',
      ),
    cause: /orders/,
    says: /terminal, so it does not try again/,
    remedy: /^Restart/,
  },
  {
    source: 'aws-controllers-k8s 2004: a refusal is terminal, and outlives the cache that caused it',
    objects: () =>
      ack(
        'elasticache',
        'CacheParameterGroup',
        'test',
        'InvalidCacheParameterGroupState: One or more cache clusters are still members of this parameter group test, so the group cannot be deleted.\n\tstatus code: 400',
      ),
    cause: /test/,
    says: /terminal, so it does not try again/,
    remedy: /^Restart/,
  },
  {
    source: 'aws-controllers-k8s 2627: a database cluster is protected against deletion',
    objects: () =>
      ack(
        'documentdb',
        'DBCluster',
        'docs',
        'InvalidParameterCombination: Cannot delete protected Cluster, please disable deletion protection and try again.',
        { deletionProtection: true },
      ),
    cause: /docs/,
    says: /protected against deletion/,
    remedy: /Turn off.*Restart/,
  },
  {
    source: 'provider-jet-gcp 72: an instance is protected against deletion',
    objects: () => [
      unsynced(
        'sql.gcp.jet.crossplane.io/v1alpha2',
        'DatabaseInstance',
        'my-db',
        'destroy failed: Error, failed to delete instance because deletion_protection is set to true. Set it to false to proceed with instance deletion',
        { forProvider: { deletionProtection: true } },
      ),
    ],
    cause: /my-db/,
    says: /protected against deletion/,
    remedy: /Turn off/,
  },
  {
    source: 'provider-jet-gcp 24: the instance of a certificate was deleted first',
    isMissed: true,
    missedAs: 'external-refused',
    objects: () => [
      unsynced(
        'sql.gcp.jet.crossplane.io/v1alpha1',
        'SslCert',
        'client',
        'delete failed: cannot destroy: destroy failed: Error, failed to delete ssl cert "client" in instance "orders": googleapi: Error 409: The instance or operation is not in an appropriate state to handle the request., invalidState: ',
        { forProvider: { instance: 'orders' } },
      ),
    ],
    cause: /client/,
    says: /instance/,
    remedy: /parent is already gone/,
  },
];
