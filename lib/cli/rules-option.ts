import path from 'node:path';
import type { Command } from 'commander';
import { SHIPPED, withRules } from '@/lib/ecosystems';
import { misspeltKinds } from '@/lib/ecosystems/rules/misspelt-kinds';
import type { Rule } from '@/lib/ecosystems/rules/schema';
import type { Graph } from '@/lib/graph/graph';
import { userRulesOf } from '@/lib/graph/knowledge';
import type { Ecosystems } from '@/lib/model/ecosystems';
import { safe, tell } from './terminal';

export interface RulesOptions {
  /** Once they are loaded, the absolute paths, with those of TEARDOWN_RULES. */
  rules?: string[];
  /** The user's rules and the shipped ecosystems. It is set before any command starts. */
  ecosystems?: Ecosystems;
}

export async function loadRules(command: Command): Promise<void> {
  const fromEnvironment = process.env.TEARDOWN_RULES?.split(path.delimiter).filter(Boolean) ?? [];
  const given = [...(command.opts<RulesOptions>().rules ?? []), ...fromEnvironment];
  // A file that is named twice is read once.
  const byAbsolutePath = new Map(given.map((file) => [path.resolve(file), file]));
  const paths = [...byAbsolutePath.values()];
  command.setOptionValue('rules', [...byAbsolutePath.keys()]);
  command.setOptionValue('ecosystems', paths.length > 0 ? await ecosystemsFrom(paths) : SHIPPED);
}

/** Call it after the first sync. A dump has no list of the kinds that it lacks. */
export function tellOfMisspeltKinds({ catalog, ecosystems }: Graph): void {
  if (!catalog.isComplete) return;
  const served = catalog.entries().map(({ kind }) => kind);
  for (const note of misspeltKinds(userRulesOf(ecosystems) as Rule[], served)) tell(safe(note));
}

async function ecosystemsFrom(paths: readonly string[]): Promise<Ecosystems> {
  // On demand, so that a command without rules does not load their YAML parser.
  const { readRules } = await import('./read-rules');
  return withRules(await readRules(paths));
}
