import { Problem } from '@/lib/model/problem';
import type { Rule } from './schema';

const MOST_KIB = 256;
const MOST_WILDCARDS = 2000;

/** Every pattern is tried on every kind, and rules may arrive in an upload, so their total is bounded. */
export function withinLimits(rules: Rule[]): Rule[] {
  const text = JSON.stringify(rules);
  if (text.length > MOST_KIB * 1024)
    throw new Problem('too-large', `Together the rules are over the limit of ${MOST_KIB} KiB.`);
  if (text.split('*').length - 1 > MOST_WILDCARDS)
    throw new Problem('too-large', `Together the rules have more than ${MOST_WILDCARDS} wildcards.`);
  return rules;
}
