import { toDotPath } from 'zod/v4/core';
import { withControlsEscaped } from '@/lib/model/json-text';
import { isRecord } from '@/lib/model/kube-object';
import { Problem } from '@/lib/model/problem';
import { SNAPSHOT_FORMAT, SNAPSHOT_TYPE, snapshotSchema, type Snapshot } from './snapshot';

const TYPE_FIELD = new RegExp(`"type"\\s*:\\s*"${SNAPSHOT_TYPE}"`);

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
  const json = unlessMalformed(name, 'it is not whole JSON', (): unknown => JSON.parse(text));
  const format = isRecord(json) ? json.format : undefined;
  if (Number.isInteger(format) && Number(format) > SNAPSHOT_FORMAT) {
    throw new Problem(
      'bad-file',
      `${name} is a snapshot of format ${Number(format)}, from a newer Teardown.`,
      'Upgrade Teardown to open it.',
    );
  }
  const parsed = unlessMalformed(name, 'it is nested too deeply', () => snapshotSchema.safeParse(json));
  if (parsed.success) return parsed.data;
  const field = toDotPath(parsed.error.issues[0]?.path ?? []);
  throw damaged(name, `${field || 'its content'} is missing or wrong`);
}

function unlessMalformed<Value>(name: string, cause: string, read: () => Value): Value {
  try {
    return read();
  } catch {
    throw damaged(name, cause);
  }
}

function damaged(name: string, cause: string): Problem {
  return new Problem(
    'bad-file',
    `${name} is a damaged snapshot: ${cause}.`,
    'It may have been cut off or edited. Get a fresh copy.',
  );
}
