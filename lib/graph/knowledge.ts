import type { Ecosystems, Knowledge } from '@/lib/model/ecosystems';

export interface SnapshotKnowledge extends Knowledge {
  /** The user's rules that it was compiled from, which a snapshot carries along. */
  userRules?: readonly unknown[];
  /** What it looks for in messages, in any letter case. A snapshot without messages keeps these words. */
  phrases?: readonly string[];
}

export function userRulesOf({ list }: Ecosystems): unknown[] {
  const ecosystems: readonly SnapshotKnowledge[] = list;
  return ecosystems.flatMap(({ userRules = [] }) => userRules);
}

export function phrasesOf({ list }: Ecosystems): string[] {
  const ecosystems: readonly SnapshotKnowledge[] = list;
  return ecosystems.flatMap(({ phrases = [] }) => phrases);
}
