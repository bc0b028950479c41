import type { Summary } from '@/lib/graph/kept-current';
import { MultiMap } from '@/lib/graph/multi-map';
import { finalizersOf, type Resource } from '@/lib/model/resource';
import { stateOf } from './nodes';
import { isEvent } from './scope';
import type { NodeState } from './view';
import { those, type Work } from '@/lib/model/work';

/** Owners may form a cycle, which no real family is deep enough to be taken for. */
const DEEPEST = 50;

interface Entry {
  holder?: string;
  state: NodeState;
  /** All else about the object that decides whether and where it is drawn. */
  outline: string;
}

/** Puts every object but the Events in at most one other, so that what a card hides is known without a search. */
export class Nesting implements Summary {
  /** Goes up when an object comes, goes or moves, and not when only its health changes. */
  version = 0;
  readonly deleting = new Set<string>();
  private readonly entries = new Map<string, Entry>();
  private readonly parts = new MultiMap<string>();
  private readonly sizes = new Map<string, number>();

  constructor(private readonly findHolder: (resource: Resource) => string | undefined) {}

  note(uid: string, resource: Resource | undefined): void {
    const earlier = this.entries.get(uid);
    const entry = resource && !isEvent(resource.ref) ? this.entryOf(resource) : undefined;
    if (entry?.state === 'deleting') this.deleting.add(uid);
    else this.deleting.delete(uid);
    if (entry?.holder !== earlier?.holder || entry?.outline !== earlier?.outline) {
      this.version += 1;
      this.forgetSizes(uid);
      if (earlier?.holder !== undefined) this.parts.delete(earlier.holder, uid);
      if (entry?.holder !== undefined) this.parts.add(entry.holder, uid);
      this.forgetSizes(entry?.holder);
    }
    if (entry) this.entries.set(uid, entry);
    else this.entries.delete(uid);
  }

  stateOf(uid: string): NodeState | undefined {
    return this.entries.get(uid)?.state;
  }

  /** Of objects that hold each other, the one with the least UID counts as their top. */
  holderOf(uid: string): string | undefined {
    const holder = this.entries.get(uid)?.holder;
    let above = holder;
    for (let depth = 0; above !== undefined && above >= uid && depth < DEEPEST; depth += 1) {
      if (above === uid) return undefined;
      above = this.entries.get(above)?.holder;
    }
    return holder;
  }

  /** The object, then all that it lies in, nearest first. */
  lineOf(id: string): string[] {
    const line = [id];
    for (let at = this.holderOf(id); at !== undefined && line.length < DEEPEST; at = this.holderOf(at))
      line.push(at);
    return line;
  }

  /** The first in its line that passes a test. */
  nearest(id: string, test: (id: string) => boolean): string | undefined {
    let at: string | undefined = id;
    for (let depth = 0; at !== undefined && depth < DEEPEST; depth += 1) {
      if (test(at)) return at;
      at = this.holderOf(at);
    }
    return undefined;
  }

  topOf(id: string): string {
    return this.lineOf(id).at(-1) ?? id;
  }

  tops(): Work<string[]> {
    return those(this.entries.keys(), (uid) => this.holderOf(uid) === undefined);
  }

  partsOf(uid: string): string[] {
    return this.parts.get(uid).filter((part) => this.holderOf(part) === uid);
  }

  /** How many objects lie in it, at any depth. */
  sizeOf(uid: string, depth = 0): number {
    if (!this.parts.has(uid) || depth >= DEEPEST) return 0;
    const size =
      this.sizes.get(uid) ??
      this.partsOf(uid).reduce((sum, part) => sum + 1 + this.sizeOf(part, depth + 1), 0);
    this.sizes.set(uid, size);
    return size;
  }

  private entryOf(resource: Resource): Entry {
    const state = stateOf(resource);
    const outline = `${resource.role} ${finalizersOf(resource).length}${state === 'deleting' ? '-' : ''}`;
    return { holder: this.findHolder(resource), state, outline };
  }

  private forgetSizes(uid: string | undefined): void {
    if (this.sizes.size === 0) return;
    for (let at = uid, depth = 0; at !== undefined && depth < DEEPEST; depth += 1) {
      this.sizes.delete(at);
      at = this.entries.get(at)?.holder;
    }
  }
}
