import * as z from 'zod';
import { jsonOf } from '@/lib/model/json-in-slices';
import { parseWithParts, stringifyWithParts } from '@/lib/model/message-schema';
import { Problem } from '@/lib/model/problem';
import type { Work } from '@/lib/model/work';
import { JOURNAL_FORMAT, runEventSchema, type RunEvent } from '../events';

/** A journal as text, the same in a file and in the cluster. */

const formatSchema = z.object({ format: z.number() });

export function* formatLines(events: readonly RunEvent[]): Work<string> {
  let lines = '';
  for (const event of events) {
    lines += `${yield* jsonOf(event, stringifyWithParts)}\n`;
    yield;
  }
  return lines;
}

/** `place` names the journal in an error. */
export function parseLines(content: string, place: string): RunEvent[] {
  return content
    .split('\n')
    .slice(0, -1)
    .map((line, index) => {
      const json = parseJson(line);
      const format = formatSchema.safeParse(json).data?.format ?? JOURNAL_FORMAT;
      if (format > JOURNAL_FORMAT) {
        throw new Problem(
          'storage',
          `${place} has format ${format}, from a newer Teardown.`,
          'Upgrade Teardown to open it.',
        );
      }
      const event = runEventSchema.safeParse(json);
      if (!event.success) throw new Problem('storage', `${place} is damaged at line ${index + 1}.`);
      return event.data;
    });
}

function parseJson(line: string): unknown {
  try {
    return parseWithParts(line);
  } catch {
    return undefined;
  }
}
