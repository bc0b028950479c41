import { isRecord } from '@/lib/model/kube-object';
import { isStructured, StructuredMessage, type Part } from '@/lib/model/message';
import type { Work } from '@/lib/model/work';

/** JSON in pieces that are each quick to write and read. Messages keep their parts, so they can still be redacted. */

const LONGEST_LIST = 100;
const PARTS = 'parts of a message';
const PIECES = 'pieces of a list';

/** The first piece is the value. A long list in any piece is replaced by the numbers of later ones. */
export function* toPieces(value: unknown): Work<string[]> {
  const values = [value];
  function replace(this: Record<string, unknown>, key: string, shown: unknown): unknown {
    const original = this[key];
    if (isStructured(original)) return { [PARTS]: original.parts };
    if (!Array.isArray(shown) || shown.length <= LONGEST_LIST) return shown;
    const numbers: number[] = [];
    for (let start = 0; start < shown.length; start += LONGEST_LIST)
      numbers.push(values.push(shown.slice(start, start + LONGEST_LIST)) - 1);
    return { [PIECES]: numbers };
  }
  const pieces: string[] = [];
  for (const one of values) {
    pieces.push(JSON.stringify(one, replace));
    yield;
  }
  return pieces;
}

export function* fromPieces<Value>(pieces: readonly string[]): Work<Value> {
  const values = new Map<number, unknown>();
  function revive(_: string, value: unknown): unknown {
    if (!isRecord(value)) return value;
    if (PARTS in value) return new StructuredMessage(value[PARTS] as Part[]);
    return PIECES in value ? (value[PIECES] as number[]).flatMap((number) => values.get(number)) : value;
  }
  for (const [number, piece] of [...pieces.entries()].reverse()) {
    values.set(number, JSON.parse(piece, revive));
    yield;
  }
  return values.get(0) as Value;
}
