import { withCarriedRules } from '@/lib/ecosystems';
import type { KeptFields } from '@/lib/model/kept-fields';
import type { Problem } from '@/lib/model/problem';
import type { Snapshot } from '@/lib/snapshot/snapshot';
import { addObject, snapshotSource } from '@/lib/snapshot/snapshot-source';
import type { Source } from '@/lib/source/source';

export interface Question {
  name: string;
  contentType?: string;
  uploadMib: number;
  /** How much of the input is the server's rules, as JSON. */
  rulesBytes: number;
}

// The reader answers in lines of JSON: one Answer, and then each object, cut down to the allowlist.

export interface Heading {
  type: 'dump' | 'snapshot';
  /** With no objects. A dump travels as a snapshot of itself. */
  snapshot: Snapshot;
  notes?: string[];
}

export type Answer =
  (Heading & { keptBytes: number }) | { problem: Pick<Problem, 'code' | 'message' | 'hint'> };

export async function sourceFrom(
  { snapshot }: Heading,
  lines: AsyncIterable<string> | Iterable<string>,
): Promise<Source> {
  const source = snapshotSource(snapshot, withCarriedRules(snapshot));
  for await (const line of lines) addObject(source.graph, JSON.parse(line) as KeptFields);
  return source;
}
