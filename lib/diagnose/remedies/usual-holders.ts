import type { Resource } from '@/lib/model/resource';
import { PHRASES } from '../evidence/phrases';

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
