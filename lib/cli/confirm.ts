import { createInterface } from 'node:readline/promises';
import { Problem } from '@/lib/model/problem';
import { count } from '@/lib/model/wording';
import type { Plan } from '@/lib/plan/plan';
import { safe } from './terminal';

/** Has the person type the name that they gave first, or the cluster's if a search found several targets. */
export async function confirm({ targets, cluster, options, selection, removes }: Plan): Promise<void> {
  const named = selection === undefined || targets.length === 1 ? targets[0] : undefined;
  const word = (options.select ?? named ?? cluster).name;
  const question = `\nThis cannot be undone. Type "${safe(word)}" to remove ${count(removes.length, 'object')} on ${safe(cluster.name)}: `;
  await ask(question, word, 'nothing was deleted');
}

/** Rejects unless the person types the word. `otherwise` completes a sentence that ends in "so". */
export async function ask(question: string, word: string, otherwise: string): Promise<void> {
  if (!process.stdin.isTTY) {
    throw new Problem(
      'bad-request',
      `There is no terminal to confirm on, so ${otherwise}.`,
      'Pass --yes to go ahead without asking.',
    );
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const left = new Promise<undefined>((resolve) => terminal.once('close', () => resolve(undefined)));
  const answer = await Promise.race([terminal.question(question).catch(() => undefined), left]);
  terminal.close();
  // Ctrl-C and Ctrl-D leave the cursor behind the question.
  if (answer === undefined) process.stderr.write('\n');
  if (answer?.trim() !== word) throw new Error(`Not confirmed, so ${otherwise}.`);
}
