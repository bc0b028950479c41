import { setFlagsFromString } from 'node:v8';

const GROWTH_PERCENT = 30;

/**
 * On a machine with memory to spare, V8 lets the heap grow to four times what is in use before it collects.
 * A large graph under churn then takes hundreds of megabytes more. This sets no limit on the graph itself.
 */
export function collectGarbageSooner(): void {
  setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT}`);
}
