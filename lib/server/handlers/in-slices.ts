import type { Work } from '@/lib/model/work';

const SLICE_MS = 10;

/**
 * Does work between other people's requests, and calls back with its result and what it cost. Work that fits in one
 * slice is done before this returns. Returns a function that stops it.
 */
export function inSlices<Result>(
  work: Work<Result>,
  onDone: (result: Result, costMs: number) => void,
  onError: (error: unknown) => void,
  firstSliceMs = SLICE_MS,
): () => void {
  let next: NodeJS.Immediate | undefined;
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
    else next = setImmediate(slice);
  }
  slice(firstSliceMs);
  return () => clearImmediate(next);
}

export function resultOf<Result>(work: Work<Result>, firstSliceMs?: number): Promise<Result> {
  return new Promise((resolve, reject) => void inSlices(work, resolve, reject, firstSliceMs));
}
