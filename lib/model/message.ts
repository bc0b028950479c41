import { label, nameKey, typeKey, type Ref } from './ref';

/**
 * Words for a person. A plain string is fixed wording. Whatever names, counts or quotes an object is built with `msg`,
 * and keeps its Refs until it is shown, so that it can be redacted for someone who may not list that object.
 */
export type Message = string | StructuredMessage;

export type Part =
  /** Teardown's own wording. */
  | string
  | { type: 'ref'; ref: Ref }
  /** A count, a name outside the cluster or another value. It is only for those who may list all of `about`. */
  | { type: 'value'; text: string; about: Ref[] }
  /** The free text of a controller or of the API server, and the object that it belongs to. */
  | { type: 'quote'; text: string; about: Ref[] }
  /** Text that was stored without its parts, and so may name anything. */
  | { type: 'opaque'; text: string }
  /** The message is complete without it. */
  | { type: 'aside'; parts: Part[] };

/** Next.js bundles its own copy of each module, so `instanceof` would fail there. */
const BRAND = Symbol.for('teardown.message');

export class StructuredMessage {
  readonly [BRAND] = true;

  constructor(readonly parts: readonly Part[]) {}

  toString(): string {
    return render(this.parts);
  }

  /** In JSON every message is a string. */
  toJSON(): string {
    return render(this.parts);
  }
}

export function isStructured(value: unknown): value is StructuredMessage {
  return typeof value === 'object' && value !== null && BRAND in value;
}

/** For the edges: a terminal, a page or a report. The result can no longer be redacted. */
export function textOf(message: Message): string;
export function textOf(message: Message | undefined): string | undefined;
export function textOf(message: Message | undefined): string | undefined {
  return message?.toString();
}

/** A template in which a Ref stands for the name of its object: msg`${user.ref} still needs ${ref}.` */
export function msg(wording: TemplateStringsArray, ...values: (Message | Ref | number)[]): Message {
  const parts = wording.flatMap((words, index) => [words, ...partsOf(values[index] ?? '')]);
  return new StructuredMessage(parts.filter((part) => part !== ''));
}

/** `a`, `a and b`, `a, b and c`, or `a, b, c and 4 more`. An object that comes twice is named once. */
export function list(items: readonly (Message | Ref)[], most = 3): Message {
  const all = [...new Map(items.map((item, index) => [isRef(item) ? nameKey(item) : index, item])).values()];
  const rest = all.slice(most);
  const more = about(rest.flatMap(partsOf).flatMap(refsOfPart), `${rest.length} more`);
  const shown = rest.length > 0 ? [...all.slice(0, most), more] : all;
  const last = shown.pop() ?? '';
  return shown.length > 0 ? msg`${join(shown, ', ')} and ${last}` : msg`${last}`;
}

export function join(items: readonly (Message | Ref)[], separator = ' '): Message {
  return new StructuredMessage(
    items.flatMap((item, index) => (index > 0 ? [separator, ...partsOf(item)] : partsOf(item))),
  );
}

/** Text that tells of these objects without naming them: their number, or a name outside the cluster. */
export function about(objects: readonly Ref[], text: string): Message {
  // The right to list goes by kind and namespace, so one object of each stands for the others.
  const samples = new Map(objects.map((ref) => [`${typeKey(ref)}/${ref.namespace ?? ''}`, ref]));
  return new StructuredMessage([{ type: 'value', text, about: [...samples.values()] }]);
}

/** What a controller or the API server said about an object. */
export function quoted(object: Ref, text: string): Message;
export function quoted(object: Ref, text: string | undefined): Message | undefined;
export function quoted(object: Ref, text: string | undefined): Message | undefined {
  return text ? new StructuredMessage([{ type: 'quote', text, about: [object] }]) : text;
}

/** An addition that is dropped for someone who may not see it, while the rest of the message stays. */
export function aside(message: Message): Message {
  return new StructuredMessage([{ type: 'aside', parts: partsOf(message) }]);
}

/** Without each aside that has such a part in it. The same message is returned if there is none. */
export function withoutAsides(message: Message, isUnwanted: (part: Part) => boolean): Message {
  if (!isStructured(message)) return message;
  const kept = message.parts.filter(
    (part) => typeof part === 'string' || part.type !== 'aside' || !part.parts.some(isUnwanted),
  );
  return kept.length < message.parts.length ? new StructuredMessage(kept) : message;
}

/** Every object that a message names or tells of. */
export function refsOf(message: Message): Ref[] {
  return partsOf(message).flatMap(refsOfPart);
}

export function partsOf(value: Message | Ref | number): Part[] {
  if (isStructured(value)) return [...value.parts];
  if (typeof value === 'object') return [{ type: 'ref', ref: value }];
  return value === '' ? [] : [{ type: 'value', text: String(value), about: [] }];
}

function isRef(item: Message | Ref): item is Ref {
  return typeof item === 'object' && !isStructured(item);
}

function refsOfPart(part: Part): Ref[] {
  if (typeof part === 'string' || part.type === 'opaque') return [];
  if (part.type === 'aside') return part.parts.flatMap(refsOfPart);
  return part.type === 'ref' ? [part.ref] : part.about;
}

function render(parts: readonly Part[]): string {
  const texts = parts.map((part) => {
    if (typeof part === 'string') return part;
    if (part.type === 'aside') return render(part.parts);
    return part.type === 'ref' ? label(part.ref) : part.text;
  });
  return texts.join('');
}
