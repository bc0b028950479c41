import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { cascades, isWantedBy, managedBy, managersOf, restorersOf } from '@/lib/graph/managers';
import { managerKindOf } from '@/lib/model/manager';
import { msg } from '@/lib/model/message';
import { nameKey, type Ref } from '@/lib/model/ref';
import { isSuspendedByUs } from '@/lib/model/suspension';
import { byManager } from '../by-manager';
import type { Warning } from '../plan';
import type { Reach } from '../reach';
import { unseenPruning } from '../unseen-pruning';
import { sparedDependents } from './spared-dependents';

export function managerWarnings(graph: Graph, reach: Reach): Warning[] {
  return [unknownManagers, idleManagers, otherClusters, leftBehind, sparedDependents, unread].flatMap(
    (check) => check(graph, reach),
  );
}

/** A target that is gone may not stay so. This is also all that tells of a run that was killed at its very end. */
export function absentButWanted(graph: Graph, targets: readonly Ref[]): Warning[] {
  return targets
    .filter((target) => !graph.find(target))
    .flatMap((target) => graph.all(by.listing(nameKey(target))).map((manager) => ({ target, manager })))
    .filter(({ target, manager }) => isWantedBy(manager, { ref: target }))
    .map(({ target, manager }) => ({
      code: 'may-return',
      message: msg`${manager.ref} still lists ${target}, and will bring it back when it next syncs.`,
      hint: isSuspendedByUs(manager)
        ? 'A teardown has left it suspended. Remove the object from the source before you resume it.'
        : 'Remove the object from the source.',
      subject: target,
      cause: manager.ref,
    }));
}

function unknownManagers(_: Graph, reach: Reach): Warning[] {
  const pairs = reach
    .edgesTo('manages')
    .filter(({ from }) => from.presence === 'unknown')
    .map(({ from, to }) => [from, to.ref] as const);
  return byManager(pairs).map(({ manager, subject, names, them }) => ({
    code: 'manager-unknown',
    message: msg`${manager.ref} has its tracking label or annotation on ${names}, but was not found deploying to this cluster.`,
    hint: `If it is in another cluster, it may bring ${them} back. Suspend it there first.`,
    subject,
    cause: manager.ref,
  }));
}

function idleManagers(graph: Graph, reach: Reach): Warning[] {
  const pairs = reach.membersUnder('manages').flatMap((member) =>
    managersOf(graph, member)
      .filter((manager) => !reach.has(manager.ref.uid) && !manager.traits.manager?.isOwner)
      .filter((manager) => isWantedBy(manager, member) && !restorersOf(graph, member).includes(manager))
      .map((manager) => [manager, member.ref] as const),
  );
  return byManager(pairs).map(({ manager, subject, names, them }) => ({
    code: 'may-return',
    message: msg`${manager.ref} manages ${names}, and will bring ${them} back when it next syncs.`,
    hint: `It does not correct drift automatically at the moment. Remove ${them} from the source as well.`,
    subject,
    cause: manager.ref,
  }));
}

function otherClusters(graph: Graph, reach: Reach): Warning[] {
  return reach.managers
    .filter((member) => managerKindOf(member)?.deploysHere(member) === false && cascades(member))
    .filter((manager) => managedBy(graph, manager).length === 0)
    .map(({ ref }) => ({
      code: 'other-cluster',
      message: msg`${ref} seems to deploy to another cluster, and will prune there in its own order. None of that is listed here.`,
      hint: 'To keep an order, suspend its sync and tear its objects down in that cluster first.',
      subject: ref,
    }));
}

function leftBehind(graph: Graph, reach: Reach): Warning[] {
  const pairs = reach.managers
    // A managed resource that prunes nothing is shown as a cloud resource that is kept.
    .filter((manager) => manager.role !== 'managed' || cascades(manager))
    // A set leaves its Applications as an owner does.
    .filter((manager) => !manager.traits.manager?.isOwner)
    .flatMap((manager) => managedBy(graph, manager).map(({ ref }) => [manager, ref] as const))
    .filter(([, { uid }]) => !reach.has(uid));
  return byManager(pairs).map(({ manager, subject, names, them }) => ({
    code: 'left-behind',
    message: cascades(manager)
      ? msg`${manager.ref} would not prune ${names}, so this plan leaves ${them}.`
      : msg`${manager.ref} is set to prune nothing when it is deleted, so this plan leaves ${names}.`,
    hint: `To delete ${them} too, add ${them} to the targets.`,
    subject,
    cause: manager.ref,
  }));
}

function unread(graph: Graph, reach: Reach): Warning[] {
  return byManager(unseenPruning(graph, reach)).map(({ manager, subject, names }) => ({
    code: 'unread',
    message: msg`${names} may go with ${manager.ref}, but could not be read.`,
    subject,
    cause: manager.ref,
  }));
}
