import { describe, expect, it } from 'vitest';
import { SHIPPED } from '@/lib/ecosystems';
import { fieldsOf } from '@/lib/model/resource';
import { outline } from '@/lib/plan/outline';
import { dumpSource } from '@/lib/source/dump-source';

/** `type` is such as `rds.aws/Instance`. */
function managed(type: string, spec: object, status?: object, name = 'it') {
  const [group, kind = ''] = type.split('/');
  const metadata = { name, uid: `${kind}-${name}` };
  const config = { providerConfigRef: { name: 'default' } };
  return { apiVersion: `${group}.upbound.io/v1beta1`, kind, metadata, spec: { ...config, ...spec }, status };
}

function planOf(...objects: ReturnType<typeof managed>[]) {
  const { graph } = dumpSource(objects, 'dump');
  return outline(
    graph,
    objects.map((object) => SHIPPED.toResource(object).ref),
  );
}

/** Also checks that a snapshot or a rehearsal, which has only the kept fields, comes to the same. */
function externalOf(object: ReturnType<typeof managed>) {
  const resource = SHIPPED.toResource(object);
  expect(SHIPPED.toResource(JSON.parse(JSON.stringify(fieldsOf(resource)))).traits.external).toEqual(
    resource.traits.external,
  );
  return resource.traits.external;
}

describe("a provider's own keep switch", () => {
  it.for([
    ['cloudwatchlogs.aws/Group', { skipDestroy: true }, 'kept'],
    ['cloudwatchlogs.aws.m/Group', { skipDestroy: true }, 'kept'],
    ['cloudwatchlogs.aws/Group', { skipDestroy: false }, 'destroyed'],
    ['cloudwatchlogs.aws/Group', { tags: { skipDestroy: true } }, 'destroyed'],
    ['cloudfront.aws/Distribution', { retainOnDelete: true }, 'kept'],
    ['cloudformation.aws/StackSetInstance', { retainStack: true }, 'kept'],
    ['appengine.gcp/StandardAppVersion', { noopOnDestroy: true }, 'kept'],
    ['cloudplatform.gcp/ProjectService', { disableOnDestroy: false }, 'kept'],
    ['cloudplatform.gcp/ProjectService', { disableOnDestroy: true }, 'destroyed'],
    ['sql.gcp/Database', { deletionPolicy: 'ABANDON' }, 'kept'],
    ['secretmanager.gcp/SecretVersion', { deletionPolicy: 'DISABLE' }, 'kept'],
    ['alloydb.gcp/Cluster', { deletionPolicy: 'FORCE' }, 'destroyed'],
    ['ec2.aws/DefaultVPC', {}, 'kept'],
    ['ec2.aws/DefaultVPC', { forceDestroy: true }, 'destroyed'],
    ['organizations.aws/Account', { closeOnDeletion: true }, 'destroyed'],
    ['storage.azure/Account', {}, 'destroyed'],
  ] as const)('of %s with %j leaves it %s', ([type, forProvider, fate]) => {
    expect(externalOf(managed(type, { forProvider }))?.fate).toBe(fate);
  });

  it.for([
    [{ initProvider: { skipDestroy: true } }, undefined, 'kept'],
    [{ initProvider: { skipDestroy: true }, forProvider: { skipDestroy: false } }, undefined, 'destroyed'],
    [{ forProvider: {} }, { skipDestroy: true }, 'kept'],
    [{ forProvider: { skipDestroy: true } }, { skipDestroy: false }, 'destroyed'],
  ] as const)('in %j, with %j observed, leaves it %s', ([spec, atProvider, fate]) => {
    expect(externalOf(managed('lambda.aws/Function', spec, { atProvider }))?.fate).toBe(fate);
  });
});

describe('a refusal that the parameters foretell', () => {
  it.for([
    ['cloudplatform.gcp/Project', { forProvider: { deletionPolicy: 'PREVENT' } }, 'Set it to DELETE'],
    ['rds.aws/Cluster', { initProvider: { deletionProtection: true } }, 'in spec.forProvider'],
    ['rds.aws/Instance', { forProvider: { skipFinalSnapshot: false } }, 'Name the snapshot'],
  ] as const)('blocks %s with %j', ([type, spec, hint]) => {
    expect(planOf(managed(type, spec)).blockers).toMatchObject([
      { code: 'deletion-protection', hint: expect.stringContaining(hint) },
    ]);
  });

  it.for([
    ['ec2.aws/Instance', { forProvider: { disableApiTermination: true, forceDestroy: true } }],
    ['rds.aws/Instance', { forProvider: { skipFinalSnapshot: false }, deletionPolicy: 'Orphan' }],
    [
      'rds.aws/Instance',
      { initProvider: { deletionProtection: true }, forProvider: { deletionProtection: false } },
    ],
    ['neptune.aws/ClusterInstance', { forProvider: { skipFinalSnapshot: false } }],
    [
      'firestore.gcp/Database',
      { forProvider: { deletionPolicy: 'ABANDON', deleteProtectionState: 'DELETE_PROTECTION_ENABLED' } },
    ],
  ] as const)('does not block %s with %j', ([type, spec]) => {
    expect(planOf(managed(type, spec)).blockers).toEqual([]);
  });
});

it.for([
  ['rds.aws/Instance', { skipFinalSnapshot: false, finalSnapshotIdentifier: 'last' }, true],
  ['rds.aws/Instance', { skipFinalSnapshot: true, finalSnapshotIdentifier: 'last' }, false],
  ['memorydb.aws/Cluster', { finalSnapshotName: 'last' }, true],
  ['elasticache.aws/ReplicationGroup', {}, false],
  ['ec2.aws/EBSVolume', { finalSnapshot: true }, true],
  ['fsx.aws/WindowsFileSystem', { skipFinalBackup: false }, true],
  ['sql.gcp/DatabaseInstance', { settings: [{ finalBackupConfig: [{ enabled: true }] }] }, true],
  ['s3.aws/Bucket', {}, undefined],
] as const)('whether %s with %j takes a final snapshot is %s', ([type, forProvider, isTaken]) => {
  expect(externalOf(managed(type, { forProvider }))?.finalSnapshot).toBe(isTaken);
});

describe('management policies', () => {
  const synced = (status: string, message?: string) => ({
    conditions: [
      { type: 'Synced', status, reason: message ? 'ReconcileError' : 'ReconcileSuccess', message },
    ],
  });
  const switchedOff =
    '`spec.managementPolicies` is set to a non-default value but the feature is not enabled: [Observe]';

  it.for([
    [['Observe', 'Update', 'Delete'], undefined, ['unsupported-policies']],
    [['Delete'], undefined, ['unsupported-policies']],
    [['Observe'], synced('False', switchedOff), ['unsupported-policies']],
    [['Observe', 'Update', 'Delete'], synced('True'), []],
    [['Delete', 'Create', 'Observe'], undefined, []],
    [[], undefined, ['paused']],
  ] as const)('%j with the status %j give the blockers %j', ([managementPolicies, status, codes]) => {
    const { blockers } = planOf(managed('rds.aws/Instance', { managementPolicies }, status));
    expect(blockers.map(({ code }) => code)).toEqual(codes);
  });
});

it.for([
  ['Delete', ['orders']],
  ['Orphan', []],
] as const)(
  'with a server whose policy is %s, the kept databases in danger are %j',
  ([deletionPolicy, names]) => {
    const server = managed('sql.gcp/DatabaseInstance', { deletionPolicy }, undefined, 'server');
    const forProvider = { deletionPolicy: 'ABANDON', instanceRef: { name: 'server' } };
    const { warnings } = planOf(server, managed('sql.gcp/Database', { forProvider }, undefined, 'orders'));
    const inDanger = warnings.filter(({ code }) => code === 'kept-inside-destroyed');
    expect(inDanger.map(({ subject }) => subject?.name)).toEqual(names);
  },
);
