import { decode } from '@/lib/cluster/dump/decode';
import { filesAt, readUpTo } from '@/lib/cluster/dump/files';
import { withinLimits } from '@/lib/ecosystems/rules/limits';
import { parseRules } from '@/lib/ecosystems/rules/parse';
import { MOST_RULES, type Rule } from '@/lib/ecosystems/rules/schema';
import { Problem } from '@/lib/model/problem';

const MOST_BYTES = 1024 * 1024;

/** The rules in these files and folders, in the order given. */
export async function readRules(paths: readonly string[]): Promise<Rule[]> {
  if (paths.includes('-'))
    throw new Problem('bad-request', 'Rules cannot be read from standard input.', 'Give a file or a folder.');
  const rules: Rule[] = [];
  for (const path of paths) {
    for (const file of await filesAt(path, true)) {
      const bytes = await readUpTo(file, 16 * MOST_BYTES);
      if (bytes.length > MOST_BYTES)
        throw new Problem('too-large', `${file} is over the limit of 1 MiB for rules.`);
      rules.push(...parseRules(decode(bytes, file), file));
    }
  }
  if (rules.length > MOST_RULES)
    throw new Problem('too-large', `There are ${rules.length} rules, and the limit is ${MOST_RULES}.`);
  return withinLimits(rules);
}
