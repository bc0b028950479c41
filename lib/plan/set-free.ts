import { Diagnosis } from '@/lib/diagnose/diagnosis';
import type { Graph } from '@/lib/graph/graph';
import { selection } from '@/lib/graph/kept-current';
import { isAlreadyDeleted, pendingDeleteOf } from '@/lib/graph/pending-delete';
import { hasRefusedDelete, isTerminating, type Resource } from '@/lib/model/resource';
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

const mayBeWaiting = selection(
  (resource, graph) =>
    isTerminating(resource) ||
    hasRefusedDelete(resource) ||
    graph.edgesTo(resource.ref.uid, 'protects').length > 0,
);

/** All that the cluster would go on to delete by itself once the reach is gone, at any remove. */
export function setFreeBy(graph: Graph, reach: Reach): SetFree[] {
  const outsiders = new Set(
    mayBeWaiting(graph).filter(
      (resource) => !reach.has(resource.ref.uid) && isAlreadyDeleted(graph, resource),
    ),
  );
  if (outsiders.size === 0) return [];
  // Waits do not depend on the time.
  const diagnosis = new Diagnosis(graph, { now: 0, targets: [] });
  const holders = new Map<string, Resource>();
  const holderOf = ({ ref }: Resource): Resource | undefined => reach.get(ref.uid) ?? holders.get(ref.uid);
  const isLeaving = (resource: Resource): boolean =>
    holderOf(resource) !== undefined ||
    isTerminating(resource) ||
    (resource.role === 'usage' && pendingDeleteOf(graph, resource) !== undefined);

  const freed: SetFree[] = [];
  let after = reach;
  for (let before; before !== after;) {
    before = after;
    const found = [...outsiders].flatMap((waiting) => {
      const awaited = diagnosis.waitsOf(waiting).flatMap(({ on, isGuess }) => (isGuess ? [] : [on]));
      const holder = awaited.map(holderOf).find(Boolean);
      return holder && awaited.every(isLeaving) ? [{ waiting, holder }] : [];
    });
    for (const { waiting, holder } of found) {
      outsiders.delete(waiting);
      if (after.has(waiting.ref.uid)) continue;
      after = new Reach(graph, [...after.members, waiting]);
      const newcomers = after.members.filter((member) => !holderOf(member));
      for (const { ref } of newcomers) holders.set(ref.uid, holder);
      freed.push({ waiting, holder, takes: newcomers.filter((newcomer) => !isTerminating(newcomer)) });
    }
  }
  return freed;
}
