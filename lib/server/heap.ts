import { setFlagsFromString } from 'node:v8';

/** How far the heap may grow past what is in use before it is collected. With memory to spare, V8 allows 300%. */
const GROWTH_PERCENT = { whileLoading: 100, afterwards: 30 };

/**
 * Suits V8's garbage collector to a large graph that lives long and keeps changing. It sets no limit on the graph.
 * `--optimize-for-size` would compact more, but its extra collections hold up the event streams.
 */
export function collectGarbageSooner(loaded: Promise<void>): void {
  setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT.whileLoading}`);
  void loaded.then(() => {
    setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT.afterwards}`);
    // From now on little that is made lasts, though V8 may see it survive a collection or two.
    setFlagsFromString('--no-allocation-site-pretenuring');
  });
}
