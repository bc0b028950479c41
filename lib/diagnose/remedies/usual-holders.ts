import type { Resource } from '@/lib/model/resource';
import { PHRASES } from '../evidence/phrases';
import type { Advice } from './refusal-advice';

/** A cloud seldom says what is in the way, but in any cloud it is one of a few things for each type of resource. */
const HOLDERS: [RegExp, string][] = [
  [
    PHRASES.securityGroup,
    "A security group is usually held by a rule of another group, such as the nodes' own, or by a network interface.",
  ],
  [PHRASES.targetGroup, "A target group is usually held by a load balancer's listener or rule."],
  [
    PHRASES.subnet,
    'A subnet is usually held by the network interface of a load balancer, a NAT gateway, an endpoint, a function or a node.',
  ],
  [
    PHRASES.internetGateway,
    'A gateway is usually held by the public address of a load balancer or a NAT gateway.',
  ],
  [
    PHRASES.network,
    'A network is usually held by a load balancer, security group or firewall rule that a cluster made for a Service, or by an endpoint or a peering.',
  ],
  [PHRASES.disk, 'A disk is usually held by its attachment to a machine, or by a snapshot or a clone.'],
];

export function usualHoldersOf({ kind }: Resource, message: string): string | undefined {
  const named = (text: string): [RegExp, string] | undefined => HOLDERS.find(([type]) => type.test(text));
  return (named(message) ?? named(kind))?.[1];
}

/** These need more than a delete, and seldom have an object in the cluster. */
const NAMED: [RegExp, Omit<Advice, 'id'>][] = [
  [
    PHRASES.heldByReplica,
    {
      because: 'it still has a replica, or is part of a replication',
      title: 'Delete or promote its replicas, or take it out of the replication',
      steps:
        'Do that in the cloud or the server itself. A failover replica that the spec asked for has no object of its own. To delete a replica destroys that copy of the data, and to promote it keeps it.',
    },
  ],
  [
    PHRASES.heldBySnapshot,
    {
      because: 'it still has snapshots or clones',
      title: 'Delete its snapshots and clones, if they may go, or make them independent of it',
      steps:
        'They may be the only backup of its data. Delete those that have an object through that, and the rest in the storage system.',
    },
  ],
  [
    PHRASES.heldByClient,
    {
      because: 'something still depends on it, namely a client that has it open',
      title: 'Remove what still depends on it: stop or disconnect its clients',
      steps:
        'A client that has crashed can keep its session or mapping, which then has to be ended in the server or on its node.',
    },
  ],
  [
    PHRASES.heldByGrants,
    {
      because: 'something still depends on it, namely what it owns or was granted in the database',
      title: 'Remove what still depends on it: reassign what it owns, and revoke its grants',
      steps: 'Do that in each database. To drop what it owns instead destroys that data.',
    },
  ],
];

export function namedHolderIn(message: string): Omit<Advice, 'id'> | undefined {
  return NAMED.find(([phrase]) => phrase.test(message))?.[1];
}
