import type { Resource } from '@/lib/model/resource';
import type { Wait } from './waits/wait';

/** Objects that all wait for one another, directly or not. */
export type Cycle = ReadonlySet<Resource>;

type WaitsOf = (resource: Resource) => Wait[];

interface Visit {
  resource: Resource;
  order: number;
  /** The earliest open visit that can be reached from this one. */
  earliest: number;
  nextWait: number;
  isOpen: boolean;
}

/** Tarjan's strongly connected components, with a stack of its own since a chain can be very long. */
export function findCycles(starts: Iterable<Resource>, waitsOf: WaitsOf): Map<Resource, Cycle> {
  const cycles = new Map<Resource, Cycle>();
  const visits = new Map<Resource, Visit>();
  const open: Visit[] = [];
  const path: Visit[] = [];

  const enter = (resource: Resource): void => {
    const visit = { resource, order: visits.size, earliest: visits.size, nextWait: 0, isOpen: true };
    visits.set(resource, visit);
    open.push(visit);
    path.push(visit);
  };

  const leave = (visit: Visit): void => {
    path.pop();
    const caller = path.at(-1);
    if (caller) caller.earliest = Math.min(caller.earliest, visit.earliest);
    if (visit.earliest < visit.order) return;
    const members = open.splice(open.lastIndexOf(visit));
    for (const member of members) member.isOpen = false;
    if (members.length === 1) return;
    const cycle = new Set(members.map(({ resource }) => resource));
    for (const resource of cycle) cycles.set(resource, cycle);
  };

  for (const start of starts) {
    if (!visits.has(start)) enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const next = waitsOf(visit.resource)[visit.nextWait++]?.on;
      const seen = next && visits.get(next);
      if (!next) leave(visit);
      else if (!seen) enter(next);
      else if (seen.isOpen) visit.earliest = Math.min(visit.earliest, seen.order);
    }
  }
  return cycles;
}

/** The shortest way from an object back to itself, as the waits along it. Empty if there is none. */
export function loopFrom(start: Resource, waitsOf: WaitsOf): Wait[] {
  const arrivals = new Map<Resource, Wait>();
  const queue = [start];
  for (const resource of queue) {
    for (const wait of waitsOf(resource)) {
      if (arrivals.has(wait.on)) continue;
      arrivals.set(wait.on, wait);
      queue.push(wait.on);
    }
    if (arrivals.has(start)) break;
  }
  const loop: Wait[] = [];
  for (
    let wait = arrivals.get(start);
    wait;
    wait = wait.waiter === start ? undefined : arrivals.get(wait.waiter)
  ) {
    loop.push(wait);
  }
  return loop.reverse();
}
