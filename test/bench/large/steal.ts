import { readFileSync } from 'node:fs';

/** Where it stands among the counters of `/proc/stat`. Those after it are counted in earlier ones too. */
const STEAL = 7;

/** A virtual machine's host may give its cores to others. The function returned says how much it has since this call. */
export function meterSteal(): () => string {
  const before = ticks();
  return () => {
    const spent = ticks().map((count, index) => count - before[index]!);
    const all = spent.reduce((sum, count) => sum + count);
    return `${((100 * spent[STEAL]!) / all).toFixed(0)}% steal`;
  };
}

function ticks(): number[] {
  const [, ...counters] = readFileSync('/proc/stat', 'utf8').split('\n')[0]!.split(/\s+/);
  return counters.slice(0, STEAL + 1).map(Number);
}
