import { expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import { throughFile } from '../snapshot/support';
import { deleted, widget } from './objects';
import { bundleOf, HOUR, operator, unready } from './reports/cluster';

// Model-labelled. Each is shortened from a public report, or written from memory of the server's wording.
const REFUSALS: [because: RegExp, messages: string[]][] = [
  [
    /has a replica/,
    [
      'cannot delete the instance: Error 400: The requested operation is not valid for a replication master instance.',
      'cannot delete DB cluster: it is a member of a global cluster',
    ],
  ],
  [
    /snapshots or clones/,
    [
      'FailedPrecondition desc = volume: 9688 with existing snapshots [2c48] cannot be deleted',
      'failed to handle delete volume request for {pvc-53e5} with 1 snapshots',
      'volume has snapshots: rados: ret=-39, Directory not empty',
      "cannot destroy 'tank/a@b': snapshot has dependent clones",
    ],
  ],
  [
    /has it open/,
    [
      'Failed to delete image: exit status 16. image has watchers - not removing',
      'pq: database "shop" is being accessed by other users',
    ],
  ],
  [/owns or was granted/, ['role "app" cannot be dropped because some objects depend on it']],
  [
    /still depends on it\./,
    [
      'Failed to delete connection; Producer services are still using this connection.',
      'InvalidRequestException: Related backup plan selections must be deleted prior to backup plan deletion',
      'Cannot delete entity, must detach all policies first.',
      "User is associated to user group(s) as a default user and can't be deleted.",
    ],
  ],
  [
    /another service manages it/,
    [
      'AuthFailure: This image is managed by AWS Backup and cannot be deleted via EC2 APIs.',
      "ManagedRuleException: nightly is a managed rule. Set 'force' parameter to true to override.",
    ],
  ],
  [
    /would replace/,
    [
      'cannot run plan: plan failed: Instance cannot be destroyed: Resource a.b has lifecycle.prevent_destroy set',
    ],
  ],
  [/that very user/, ['pq: current user cannot be dropped', 'pq: cannot drop the currently open database']],
  [
    /suspended or closed/,
    ['ReadOnlyDisabledSubscription: The subscription is disabled and therefore marked as read only.'],
  ],
  [
    /wrong region/,
    ['api error PermanentRedirect: The bucket must be addressed using the specified endpoint.'],
  ],
  [
    /last of its sort/,
    [
      'Cannot delete the last instance of the cluster',
      'failed to delete pool: There has to be at least one system agent pool.',
    ],
  ],
  [
    /another operation/,
    [
      'failed to delete: code = Aborted desc = an operation with the given Volume ID 0001 already exists',
      'Failed to delete load balancer: got 409 instead: Invalid state PENDING_DELETE of loadbalancer',
      'Error 400: Operation operation-1 is currently updating a node pool. Please wait., failedPrecondition',
    ],
  ],
  [
    /takes no writes/,
    ['pq: cannot execute DROP ROLE in a read-only transaction', 'Code: 503. Errors: * Vault is sealed'],
  ],
  [/versions that do not match/, ['Error: Resource instance managed by newer provider version']],
  [/no valid address/, ['Delete "/api/users/1": unsupported protocol scheme ""']],
  [/told to force/, ['failed to delete the repository: use the force flag']],
  [
    /present state/,
    [
      'Error 400: Precondition check failed., failedPrecondition',
      "Operation failed with status: 'Conflict'. Details: 409 Client Error",
    ],
  ],
  [
    /rejected as invalid/,
    [
      "InvalidParameterValue: Invalid value 'None' for PublicIp.",
      'MissingParameter: The request must contain the parameter groupName',
    ],
  ],
  [
    /rejects what its spec/,
    [
      'InvalidParameterCombination: FinalDBSnapshotIdentifier can not be specified when deleting a replica instance',
    ],
  ],
  [/command that its cleanup runs/, ['failed to run the cleanup script: exit status 2']],
  [
    /never allows/,
    [
      'Code: 405. Errors: * 1 error occurred: * unsupported operation',
      "400 Bad Request: Can't remove master realm",
    ],
  ],
  [/not authorized/, ['failed to drop: pq: must be owner of database shop']],
  [
    /still depends on it\./,
    [
      'Backup vault cannot be deleted because it contains 3 recovery points',
      'The Cluster cannot be deleted while Services are active.',
      'failed to delete the namespace: there are still 3 topics',
    ],
  ],
  [/cannot reach/, ['failed to delete: 504 Gateway Timeout', 'failed to delete: status code 503']],
  [/not authorized/, ['NOAUTH Authentication required', 'oauth2: cannot fetch token: 400 Bad Request']],
  [/state that allows no delete/, ['DistributionNotDisabled: The distribution has not been disabled.']],
  [/cannot find a Secret/, ['missing aws-credentials Secret', 'secret db has no key user']],
  [/several resources/, ['found more than one security group with that name']],
  [/accepted the delete/, ["error deleting: unexpected state 'DELETE_FAILED'"]],
  [/cannot decode/, ["invalid character '<' looking for beginning of value"]],
  [/never created/, ["Error 400: Invalid value for field 'name': 'a_b'. Must be a match of regex '[a-z]+'"]],
];

it.each(REFUSALS.flatMap(([because, messages]) => messages.map((message) => ({ because, message }))))(
  'understands $message',
  ({ because, message }) => {
    const stuck = unready(deleted(widget('shop/blue'), 2 * HOUR), 'DeleteFailed', message);
    const bundle = bundleOf({
      objects: () => [stuck, ...operator('acme/manager', { 'acme.io': ['widgets'] })],
    });
    for (const { graph, clock } of [bundle, throughFile(bundle), throughFile(bundle, { messages: false })])
      expect(String(diagnose(graph, { now: clock.now() })[0]?.summary)).toMatch(because);
  },
);
