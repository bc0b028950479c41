import { setFlagsFromString } from 'node:v8';

const GROWTH_PERCENT = 40;

/** Suits V8's garbage collector to a large graph that lives long and keeps changing. It sets no limit on the graph. */
export function collectGarbageSooner(): void {
  // With memory to spare, the heap would grow to four times what is in use before it is collected.
  setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT}`);
  // Having seen the graph's objects last, V8 would also keep the passing ones that the same code makes for views.
  setFlagsFromString('--no-allocation-site-pretenuring');
}
