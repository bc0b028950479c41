import { hasInvalidOwner } from '@/lib/graph/collector';
import type { Graph } from '@/lib/graph/graph';
import { msg, type Message } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { byManager } from '../by-manager';
import type { Warning } from '../plan';
import type { Reach } from '../reach';

interface Reason {
  applies: (owner: Resource, dependent: Resource) => boolean;
  explain: (owner: Ref, names: Message) => Message;
}

/** What looks as if it went with its owner, and does not. One that another owner keeps alive is no surprise. */
export function sparedDependents(graph: Graph, reach: Reach): Warning[] {
  const reasons: Reason[] = [
    {
      applies: (owner) => reach.orphans(owner),
      explain: (owner, names) => msg`${owner} is set to orphan its dependents, so this plan leaves ${names}.`,
    },
    {
      applies: (_, dependent) => hasInvalidOwner(graph, dependent),
      explain: (owner, names) =>
        msg`Kubernetes would not delete ${names} with ${owner}, because an owner reference has the wrong scope or an unknown kind.`,
    },
    {
      applies: (_, { metadata }) => !metadata.ownerReferences?.length,
      explain: (owner, names) =>
        msg`${owner} lists but no longer owns ${names}, which this plan therefore leaves.`,
    },
  ];
  const spared = reach.sparedDependents().flatMap(({ from, to }) => {
    const [owner, dependent] = [graph.get(from.id), graph.get(to.id)];
    if (!owner || !dependent) return [];
    return [{ owner, dependent, reason: reasons.find(({ applies }) => applies(owner, dependent)) }];
  });
  // An XR both owns and composes its parts.
  const distinct = [...new Map(spared.map((entry) => [entry.dependent, entry])).values()];
  return reasons.flatMap((reason) => {
    const pairs = distinct
      .filter((entry) => entry.reason === reason)
      .map(({ owner, dependent }) => [owner, dependent.ref] as const);
    return byManager(pairs).map(({ manager: owner, subject, names, them }) => ({
      code: 'left-behind',
      message: reason.explain(owner.ref, names),
      hint: `To delete ${them} too, add ${them} to the targets.`,
      subject,
      cause: owner.ref,
    }));
  });
}
