import { Problem } from '@/lib/model/problem';
import { firstFault } from './faults';
import { withinLimits } from './limits';
import { rulesSchema, type Rule } from './schema';

/** Anyone may have written a snapshot, so its rules pass the same checks as a file's. */
export function checkCarriedRules(rules: readonly unknown[]): Rule[] {
  const parsed = rulesSchema.safeParse(rules, { reportInput: true });
  if (parsed.success) return withinLimits(parsed.data);
  throw new Problem(
    'bad-file',
    `The snapshot has a rule that Teardown refuses: ${firstFault(parsed.error).cause}.`,
    'It may have been edited, or taken with a newer Teardown.',
  );
}
