import { toDotPath, type $ZodIssue, type ParseContextInternal } from 'zod/v4/core';
import { ValueLimits } from '@/lib/cluster/dump/value-limits';
import { withControlsEscaped } from '@/lib/model/json-text';
import { isRecord } from '@/lib/model/kube-object';
import { Problem } from '@/lib/model/problem';
import { SNAPSHOT_FORMAT, SNAPSHOT_TYPE, snapshotSchema, type Snapshot } from './snapshot';

const TYPE_FIELD = new RegExp(`"type"\\s*:\\s*"${SNAPSHOT_TYPE}"`);

/** A list of millions of wrong items would otherwise get an issue for each. */
const TO_FIRST_FAULT: ParseContextInternal<$ZodIssue> = { abortEarly: true };

/** JSON with one object a line, which is compact and still reads well in grep and diff. */
export function formatSnapshot({ objects, ...rest }: Snapshot): string {
  const fields = Object.entries<unknown>(rest)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `"${key}":${JSON.stringify(value)},\n`);
  const lines = objects.map((object) => JSON.stringify(object));
  return withControlsEscaped(`{\n${fields.join('')}"objects":[\n${lines.join(',\n')}\n]}\n`);
}

/** True of a damaged one too, so that it is not explained as a bad dump. */
export function isSnapshotText(text: string): boolean {
  return /^\s*\{/.test(text) && TYPE_FIELD.test(text);
}

/** The name is for messages. None of them quotes the file. */
export function parseSnapshot(text: string, name: string): Snapshot {
  const json = parseJson(text, name);
  const format = isRecord(json) ? json.format : undefined;
  if (Number.isInteger(format) && Number(format) > SNAPSHOT_FORMAT) {
    throw new Problem(
      'bad-file',
      `${name} is a snapshot of format ${Number(format)}, from a newer Teardown.`,
      'Upgrade Teardown to open it.',
    );
  }
  new ValueLimits().check(json, text.length, name);
  const parsed = snapshotSchema.safeParse(json, TO_FIRST_FAULT);
  if (parsed.success) return parsed.data;
  const field = toDotPath(parsed.error.issues[0]?.path ?? []);
  throw damaged(name, `${field || 'its content'} is missing or wrong`);
}

function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw damaged(name, 'it is not whole JSON');
  }
}

function damaged(name: string, cause: string): Problem {
  return new Problem(
    'bad-file',
    `${name} is a damaged snapshot: ${cause}.`,
    'It may have been cut off or edited. Get a fresh copy.',
  );
}
