import type { DraftStep, DraftWait } from './draft-step';

/** "This is gone before that starts", between steps. Any wait that would close a cycle is refused. */

/** Makes a step wait, unless that closes a cycle. Nothing waits for itself, and the first reason given stays. */
export function addWait(step: DraftStep, wait: DraftWait): boolean {
  if (wait.on === step || step.waitsFor(wait.on)) return true;
  if (precedes(step, wait.on)) return false;
  step.waits.push(wait);
  wait.on.waiters.push(step);
  return true;
}

export function addAllOrNone(wanted: readonly (readonly [DraftStep, DraftWait])[]): boolean {
  const changed: DraftStep[] = [];
  const isKept = wanted.every(([step, wait]) => {
    const { length } = step.waits;
    const isAdded = addWait(step, wait);
    if (step.waits.length > length) changed.push(step);
    return isAdded;
  });
  // From the last to the first, each is at the end of both of its lists.
  if (!isKept) for (const step of changed.reverse()) step.waits.pop()?.on.waiters.pop();
  return isKept;
}

/** Searches from both ends, always on the side that is cheaper to go on with, because one end is often a hub. */
export function precedes(first: DraftStep, last: DraftStep): boolean {
  if (first === last || first.waiters.length === 0 || last.waits.length === 0) return false;
  const forward = new Search(first);
  const backward = new Search(last);
  for (;;) {
    const later = forward.next;
    const earlier = backward.next;
    if (!later || !earlier) return false;
    const haveMet =
      forward.cost + later.waiters.length < backward.cost + earlier.waits.length
        ? forward.meets(backward, later.waiters)
        : backward.meets(
            forward,
            earlier.waits.map(({ on }) => on),
          );
    if (haveMet) return true;
  }
}

/** Breadth first. It marks the steps that it has found, which is far quicker than a set of them. */
class Search {
  cost = 0;
  private readonly found: DraftStep[];
  private visited = 0;

  constructor(start: DraftStep) {
    this.found = [start];
    start.lastSearch = this;
  }

  get next(): DraftStep | undefined {
    return this.found[this.visited];
  }

  /** Visits the next step, given its neighbours. */
  meets(other: Search, neighbours: readonly DraftStep[]): boolean {
    this.visited += 1;
    for (const step of neighbours) {
      this.cost += 1;
      if (step.lastSearch === other) return true;
      if (step.lastSearch === this) continue;
      step.lastSearch = this;
      this.found.push(step);
    }
    return false;
  }
}

/** A shortest chain of waits from `first` to `last`, both included. */
export function pathBetween(first: DraftStep, last: DraftStep): DraftStep[] {
  const paths = new Map([[first, [first]]]);
  for (const [step, path] of paths) {
    if (step === last) return path;
    for (const next of step.waiters) {
      if (!paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  return [];
}

/** A wave is a step's place in the longest chain before it, from 1. What a namespace sweeps goes in its wave. */
export function assignWaves(steps: readonly DraftStep[]): void {
  // Not by recursion, because a chain can be longer than the call stack is deep.
  const pending = [...steps];
  for (let step = pending.pop(); step; step = pending.pop()) {
    if (step.wave > 0) continue;
    if (step.waits.every(({ on }) => on.wave > 0)) {
      step.wave = step.waits.reduce((latest, wait) => Math.max(latest, waveAfter(wait)), 1);
    } else {
      pending.push(step);
      for (const { on } of step.waits) if (on.wave === 0) pending.push(on);
    }
  }
}

function waveAfter({ on, reason }: DraftWait): number {
  return reason === 'namespace' ? on.wave : on.wave + 1;
}
