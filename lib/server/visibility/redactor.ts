import type { Catalog } from '@/lib/graph/catalog';
import { isRecord } from '@/lib/model/kube-object';
import { isStructured, partsOf, withoutAsides, type Message, type Part } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import { each, type Work } from '@/lib/model/work';
import type { NameIndex } from './name-index';
import type { Scope, Visibility } from './visibility';

/** No object can have this name. */
export const HIDDEN = '(hidden)';
export const WITHHELD = 'This is withheld, because it could reveal something that you may not see.';

/** Messages with request IDs in them bring new words for ever. */
const MOST_NAMES = 200_000;
const SHORT_LIST = 10;

/** As controllers write an object. */
const KIND_AND_NAME = /\b([A-Z]\w*)\/\S/g;
/** A word, and what sets it off as a name, if anything does. */
const WORD = /(\/|(?<!\S)["'`]|-n |[Nn]amespace )?(\w(?:[\w.:-]*\w)?(?::(?=\S))?)/g;
/** A context is often named after the cluster resource that made it. */
const CONTEXT_FLAG = /--context=\S+/;
const PLAIN_WORD = /^[a-z]+$/i;
/** A text in one of these is from a fixed vocabulary, or is an id, and only by chance also an object's name. */
const PLAIN_FIELDS =
  /^(apiVersion|kind|uid|id|parent|at|actor|type|code|state|status|role|method|action|fate)$/;
/** The same holds for all that is in these. */
const PLAIN_TREES = /^(cluster|options|waitsFor|holds|overrides?|finalizers|managedFields)$/;

/** An id with an underscore is from a Flux inventory, and is made of names. */
function isPlain(field: string, value: unknown): boolean {
  return (
    PLAIN_TREES.test(field) || (typeof value === 'string' && PLAIN_FIELDS.test(field) && !value.includes('_'))
  );
}

function isRef(value: unknown): value is Ref {
  return (
    isRecord(value) && [value.apiVersion, value.kind, value.name].every((part) => typeof part === 'string')
  );
}

/** Every Ref at any depth. */
export function refsIn(value: unknown, found: Ref[] = []): Ref[] {
  if (isRef(value)) found.push(value);
  else if (typeof value === 'object' && value !== null)
    for (const part of Object.values(value)) refsIn(part, found);
  return found;
}

/** The same with pauses, for a value that may hold long lists, as a plan does. */
export function* findingRefs(value: unknown, found: Ref[] = []): Work<Ref[]> {
  if (Array.isArray(value) && value.length > SHORT_LIST) yield* each(value, (item) => refsIn(item, found));
  else if (isRef(value)) found.push(value);
  else if (typeof value === 'object' && value !== null)
    for (const part of Object.values(value)) yield* findingRefs(part, found);
  return found;
}

/** Takes the names of what someone may not list out of Refs, messages and whole values. */
export class Redactor {
  /** Whether each name is hidden. Refs at hand come first, as they may be of objects that are gone. */
  private readonly isNameHidden = new Map<string, boolean>();

  constructor(
    readonly visibility: Visibility,
    private readonly nameIndex: Pick<NameIndex, 'scopesNaming'>,
    private readonly catalog: Catalog,
    refsAtHand: readonly Ref[] = [],
  ) {
    for (const ref of refsAtHand) {
      const isHidden = this.hides(ref);
      // A name that anything visible has is no secret.
      if (!isHidden || !this.isNameHidden.has(ref.name)) this.isNameHidden.set(ref.name, isHidden);
      if (!isHidden && ref.namespace) this.isNameHidden.set(ref.namespace, false);
    }
  }

  hides(scope: Scope): boolean {
    return !this.visibility.allows(scope);
  }

  /** A hidden object keeps only its kind. */
  ref(ref: Ref): Ref {
    return this.hides(ref) ? { apiVersion: ref.apiVersion, kind: ref.kind, name: HIDDEN } : ref;
  }

  /** A message is replaced whole, because what is left around a name can say as much as the name. */
  message(message: Message): Message {
    if (!isStructured(message)) return this.text(message);
    if (!this.visibility.isPartial) return message;
    const shown = this.trimmed(message);
    return partsOf(shown).some((part) => this.hidesPart(part)) ? WITHHELD : shown;
  }

  /** For text that has no Refs, such as a label's value, a command or a person's note. It is searched for hidden names. */
  text(text: string): string {
    if (!this.visibility.isPartial) return text;
    if (this.hidesName(text)) return HIDDEN;
    return this.mentionsHidden(text) ? WITHHELD : text;
  }

  reveals(value: unknown): boolean {
    return this.value(value) !== value;
  }

  /** Goes by shape, so that a field added later is covered too. What needs no change is returned as it is. */
  value<Value>(value: Value, namespace?: string): Value {
    return this.visibility.isPartial ? (this.walk(value, namespace) as Value) : value;
  }

  /** Without the asides that count or quote what is hidden. */
  trimmed(message: Message): Message {
    return this.visibility.isPartial ? withoutAsides(message, (part) => this.hidesPart(part)) : message;
  }

  /** Whether what it has let through or withheld so far still holds, now that these names have come into use. */
  stillHolds(addedNames: readonly string[]): boolean {
    if (this.isNameHidden.size > MOST_NAMES) return false;
    return addedNames.every(
      (name) => !this.isNameHidden.has(name) || this.isNameHidden.get(name) === this.judge(name),
    );
  }

  private walk(value: unknown, namespace: string | undefined): unknown {
    if (typeof value === 'string') return this.text(value);
    if (isStructured(value)) return this.message(value);
    if (Array.isArray(value)) {
      const items = value.map((item) => this.walk(item, namespace));
      return items.every((item, index) => item === value[index]) ? value : items;
    }
    if (isRef(value)) return this.pointer(value, namespace);
    if (!isRecord(value)) return value;
    let copy: Record<string, unknown> | undefined;
    for (const [field, part] of Object.entries(value)) {
      const redacted = isPlain(field, part) ? part : this.walk(part, namespace);
      if (redacted !== part) (copy ??= { ...value })[field] = redacted;
    }
    return copy ?? value;
  }

  /** Within an object, a pointer with no namespace means the object's own. */
  private pointer(ref: Ref, namespace: string | undefined): unknown {
    if (!this.hides({ ...ref, namespace: ref.namespace ?? namespace })) return ref;
    return { ...ref, name: HIDDEN, namespace: undefined, uid: ref.uid && HIDDEN };
  }

  private hidesPart(part: Part): boolean {
    if (typeof part === 'string') return false;
    switch (part.type) {
      case 'ref':
        return this.hides(part.ref);
      case 'aside':
        return part.parts.some((inner) => this.hidesPart(inner));
      case 'opaque':
        return true;
      case 'value':
      case 'quote': {
        const { text, about } = part;
        // A word such as "admin" or "them" is only by chance also the name of an object.
        if (about.length === 0) return this.mentionsHidden(text);
        // A controller that reports on a visible object may still name a hidden one.
        return about.some((ref) => this.hides(ref)) || this.text(text) !== text;
      }
    }
  }

  private hidesName(name: string): boolean {
    const verdict = this.isNameHidden.get(name) ?? this.judge(name);
    this.isNameHidden.set(name, verdict);
    return verdict;
  }

  private judge(name: string): boolean {
    const scopes = this.nameIndex.scopesNaming(name);
    return scopes.length > 0 && scopes.every((scope) => this.hides(scope));
  }

  private mentionsHidden(text: string): boolean {
    return this.namesHiddenKind(text) || this.hasHiddenWord(text);
  }

  private namesHiddenKind(text: string): boolean {
    return [...text.matchAll(KIND_AND_NAME)].some(([, kind = '']) => {
      const kinds = this.catalog.kindsCalled(kind);
      return kinds.length > 0 && kinds.every((type) => this.hides(type));
    });
  }

  /** Every cluster has objects named `edit` or `view`, so a plain word counts only where it is set off. */
  private hasHiddenWord(text: string): boolean {
    return [...text.replace(CONTEXT_FLAG, '').matchAll(WORD)].some(
      ([, setOff, word = '']) =>
        (setOff !== undefined || !PLAIN_WORD.test(word)) &&
        [word, ...word.split(/[:_]/)].some((name) => this.hidesName(name)),
    );
  }
}
