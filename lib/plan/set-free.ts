import { Evidence } from '@/lib/diagnose/evidence';
import { readStatedWaits } from '@/lib/diagnose/waits';
import type { Graph } from '@/lib/graph/graph';
import { blockingUsagesOf } from '@/lib/graph/guards';
import { by } from '@/lib/graph/index-keys';
import { selection } from '@/lib/graph/kept-current';
import { objectsFrom } from '@/lib/graph/neighbours';
import { isAlreadyDeleted, pendingDeleteOf, sweeperOf } from '@/lib/graph/pending-delete';
import { typeKey } from '@/lib/model/ref';
import {
  destroysExternalResource,
  hasRefusedDelete,
  isTerminating,
  type Resource,
} from '@/lib/model/resource';
import { Reach } from './reach';

/** A deletion outside the plan that only the plan's objects still hold up. */
export interface SetFree {
  /** It is terminating, or a delete of it is pending. */
  waiting: Resource;
  /** The object of the plan at the start of the chain that holds it up. */
  holder: Resource;
  /** What has not started to go, and would. */
  takes: Resource[];
}

const withDeleteSent = selection((resource) => isTerminating(resource) || hasRefusedDelete(resource));

function mayBeWaiting(graph: Graph): Resource[] {
  const guarded = graph.all(by.role('usage')).flatMap((usage) => objectsFrom(graph, usage, 'protects'));
  return [...new Set([...withDeleteSent(graph), ...guarded])];
}

/** All that the cluster would go on to delete by itself once the reach is gone, at any remove. */
export function setFreeBy(graph: Graph, reach: Reach): SetFree[] {
  const deleted = mayBeWaiting(graph).filter(
    (resource) => !reach.has(resource.ref.uid) && isAlreadyDeleted(graph, resource),
  );
  const sweeps = haltedSweeps(graph, reach);
  if (deleted.length === 0) return sweeps;
  // Waits do not depend on the time.
  const evidence = new Evidence(graph, { now: 0, targets: [] });
  const outsiders = new Map(deleted.map((waiting) => [waiting, awaitedBy(waiting, evidence)]));
  const holders = new Map<string, Resource>();
  const holderOf = ({ ref }: Resource): Resource | undefined => reach.get(ref.uid) ?? holders.get(ref.uid);
  const isLeaving = (resource: Resource): boolean =>
    holderOf(resource) !== undefined ||
    isTerminating(resource) ||
    (resource.role === 'usage' && pendingDeleteOf(graph, resource) !== undefined);

  const freed: SetFree[] = [];
  // A copy, made only when something is set free, because the plan's own reach must not grow.
  let after: Reach | undefined;
  for (let before = -1; before < freed.length;) {
    before = freed.length;
    const found = [...outsiders].flatMap(([waiting, awaited]) => {
      const holder = awaited.map(holderOf).find(Boolean);
      return holder && awaited.every(isLeaving) ? [{ waiting, holder }] : [];
    });
    for (const { waiting, holder } of found) {
      outsiders.delete(waiting);
      after ??= new Reach(graph, reach.members);
      const newcomers = after.include([waiting]).members;
      if (newcomers.length === 0) continue;
      for (const { ref } of newcomers) holders.set(ref.uid, holder);
      freed.push({ waiting, holder, takes: newcomers.filter((newcomer) => !isTerminating(newcomer)) });
    }
  }
  return [...freed, ...sweeps.filter(({ waiting }) => !after?.has(waiting.ref.uid))];
}

/** The cloud refuses to delete what is still referred to, though nothing in the cluster states that wait. */
function awaitedBy(waiting: Resource, evidence: Evidence): Resource[] {
  const { graph } = evidence;
  const stated = readStatedWaits(waiting, evidence).map(({ on }) => on);
  if (!isTerminating(waiting) || !destroysExternalResource(waiting)) return stated;
  const references = graph.edgesTo(waiting.ref.uid, 'refers-to').filter(({ inferred }) => !inferred);
  return [...stated, ...references.flatMap(({ from }) => graph.get(from.id) ?? [])];
}

/**
 * A namespace or a definition deletes all objects of a kind with one request, which stops at the first refusal.
 * So the objects behind one that a Usage guards go as soon as that one has.
 */
function haltedSweeps(graph: Graph, reach: Reach): SetFree[] {
  const isGuarded = (resource: Resource): boolean => blockingUsagesOf(graph, resource).length > 0;
  const used = reach.usages.flatMap((usage) => objectsFrom(graph, usage, 'protects'));
  const sweeps = new Map<Resource, SetFree>();
  for (const holder of new Set([...used, ...reach.membersUnder('protects')])) {
    const waiting = isTerminating(holder) ? undefined : sweeperOf(graph, holder);
    if (!waiting || reach.has(waiting.ref.uid) || sweeps.has(waiting)) continue;
    const takes = graph
      .all(by.type(typeKey(holder.ref)))
      .filter((one) => !reach.has(one.ref.uid) && sweeperOf(graph, one) === waiting)
      .filter((one) => !isTerminating(one) && !isGuarded(one));
    if (takes.length > 0) sweeps.set(waiting, { waiting, holder, takes });
  }
  return [...sweeps.values()];
}
