import { CONDITION_PHRASES, PHRASES, PHRASES_LEFT_OUT, TEXT_LEFT_OUT } from '@/lib/diagnose/evidence/phrases';
import { isRecord } from '@/lib/model/kube-object';
import type { Snapshot } from './snapshot';

const GAP = '…';
const PHRASES_BY_CONDITION = new Map<unknown, RegExp>(Object.entries(CONDITION_PHRASES));
const CORE_KINDS = /^(secret|configmap|serviceaccount)s?$/i;
const OBJECT_NAME = /^([a-z\d-]+\/)?[a-z\d.-]+$/;

/** Without what controllers said about objects, and what the API server said about unread kinds. */
export function withoutMessages(snapshot: Snapshot, rulePhrases: readonly string[] = []): Snapshot {
  const phrases = [...Object.values(PHRASES), ...rulePhrases.map(literally)];
  const { catalog, objects } = snapshot;
  return {
    ...snapshot,
    hasMessages: false,
    catalog: {
      ...catalog,
      kinds: catalog.kinds.map((entry) => ({
        ...entry,
        reason: entry.reason && standInFor(entry.reason, phrases),
      })),
      failedGroups: catalog.failedGroups.map((group) => ({ ...group, reason: TEXT_LEFT_OUT })),
    },
    objects: objects.map((object) => ({
      ...object,
      message: object.message && standInFor(object.message, phrases),
      status: silenced(object.status, phrases),
    })),
  };
}

function literally(phrase: string): RegExp {
  return new RegExp(phrase.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
}

/** Only the phrases that a diagnosis goes by, in their order. */
function standInFor(message: string, phrases: readonly RegExp[], conditionType?: unknown): string {
  const text = withoutCloudNames(message);
  const patterns = [...phrases, PHRASES_BY_CONDITION.get(conditionType) ?? []].flat();
  const spans = patterns
    .flatMap(({ source, ignoreCase }) => [...text.matchAll(new RegExp(source, ignoreCase ? 'gi' : 'g'))])
    .map(({ index, 0: phrase }) => ({ start: index, end: endOfWord(text, index + phrase.length) }))
    .sort((a, b) => a.start - b.start);
  let kept = '';
  let keptUpTo = 0;
  for (const { start, end } of spans) {
    if (start > keptUpTo) kept += ` ${GAP} `;
    kept += text.slice(Math.max(start, keptUpTo), end);
    keptUpTo = Math.max(keptUpTo, end);
  }
  return `${kept} ${message.endsWith(PHRASES_LEFT_OUT) ? PHRASES_LEFT_OUT : TEXT_LEFT_OUT}`.trim();
}

function endOfWord(text: string, from: number): number {
  return from + text.slice(from).search(/[^a-z]|$/);
}

/** A cloud says "not found" in the API server's words, of things whose names can hold an account ID. */
function withoutCloudNames(message: string): string {
  return message.replace(
    new RegExp(PHRASES.notFound, 'g'),
    (phrase, kind: string, group: string | undefined, name: string) => {
      const isObject = (group !== undefined || CORE_KINDS.test(kind)) && OBJECT_NAME.test(name);
      return isObject ? phrase : `${[kind, group].filter(Boolean).join('.')} "${GAP}" not found`;
    },
  );
}

/** At any depth, so that a message that the allowlist gains is left out too. */
function silenced<Value>(value: Value, phrases: readonly RegExp[]): Value {
  if (Array.isArray(value)) return value.map((item: unknown) => silenced(item, phrases)) as Value;
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, child]) => [
    key,
    key === 'message' && child && typeof child === 'string'
      ? standInFor(child, phrases, value.type)
      : silenced(child, phrases),
  ]);
  return Object.fromEntries(entries) as Value;
}
