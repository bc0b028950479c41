import type { Work } from '@/lib/model/work';
import type { Clock } from './clock';

const SLICE_MS = 10;

interface Pace {
  firstSliceMs?: number;
  /** For work that takes part in a simulation, whose time must not run on during a pause. */
  clock?: Clock;
}

/**
 * Does work between other people's requests, and calls back with its result and what it cost. Work that fits in one
 * slice is done before this returns. Returns a function that stops it.
 */
export function inSlices<Result>(
  work: Work<Result>,
  onDone: (result: Result, costMs: number) => void,
  onError: (error: unknown) => void,
  { firstSliceMs = SLICE_MS, clock }: Pace = {},
): () => void {
  let cancel: (() => void) | undefined;
  let costMs = 0;
  function slice(sliceMs = SLICE_MS): void {
    const startedAt = performance.now();
    let step: IteratorResult<void, Result>;
    try {
      do step = work.next();
      while (!step.done && performance.now() - startedAt < sliceMs);
    } catch (error) {
      onError(error);
      return;
    }
    costMs += performance.now() - startedAt;
    if (step.done) onDone(step.value, costMs);
    else cancel = clock ? clock.after(0, slice) : inNextTurn(slice);
  }
  slice(firstSliceMs);
  return () => cancel?.();
}

export function resultOf<Result>(work: Work<Result>, pace?: Pace): Promise<Result> {
  return new Promise((resolve, reject) => void inSlices(work, resolve, reject, pace));
}

function inNextTurn(callback: () => void): () => void {
  const immediate = setImmediate(callback);
  return () => clearImmediate(immediate);
}
