import type { KubeObject } from '@/lib/model/kube-object';
import { typeKey, type Ref, type TypeRef } from '@/lib/model/ref';
import { nameRefOf, uidOf } from '../objects';
import { NameMap } from './name-map';

/** One step in the life of one UID. `object` is its latest state, even when it has left. */
export interface Change {
  before?: KubeObject;
  after?: KubeObject;
  object: KubeObject;
}

export type Lookup = (key: string) => KubeObject[];

/** Objects by name, UID, type and any further key. They are shared, so nobody may change one in place. */
export class ObjectIndex {
  private readonly named = new NameMap<KubeObject>();
  private readonly uids = new Map<string, KubeObject>();
  private readonly indexers: ((change: Change) => void)[] = [];
  private readonly listeners: ((change: Change) => void)[] = [];
  private readonly ofType = this.indexBy((object) => [typeKey(object)]);

  get(ref: Ref): KubeObject | undefined {
    return this.named.get(ref);
  }

  byUid(uid: string): KubeObject | undefined {
    return this.uids.get(uid);
  }

  all(): KubeObject[] {
    return [...this.uids.values()];
  }

  list(type: TypeRef, namespace?: string): KubeObject[] {
    const objects = this.ofType(typeKey(type));
    return namespace ? objects.filter(({ metadata }) => metadata.namespace === namespace) : objects;
  }

  /** Adds an index. Call it before any object is put. */
  indexBy(keysOf: (object: KubeObject) => string[]): Lookup {
    const buckets = new Map<string, Set<string>>();
    this.indexers.push(({ before, after, object }) => {
      const uid = uidOf(object);
      const keys = after ? keysOf(after) : [];
      const earlier = before ? keysOf(before) : [];
      for (const key of earlier) {
        if (keys.includes(key)) continue;
        const bucket = buckets.get(key);
        if (bucket?.delete(uid) && bucket.size === 0) buckets.delete(key);
      }
      for (const key of keys) {
        if (!earlier.includes(key) && !buckets.get(key)?.add(uid)) buckets.set(key, new Set([uid]));
      }
    });
    return (key) =>
      [...(buckets.get(key) ?? [])].map((uid) => this.uids.get(uid)).filter((one) => one !== undefined);
  }

  /** As `indexBy`, for when only the number of objects under a key matters. */
  countBy(keysOf: (object: KubeObject) => string[]): (key: string) => number {
    const counts = new Map<string, number>();
    const countOf = (key: string): number => counts.get(key) ?? 0;
    this.indexers.push(({ before, after }) => {
      for (const key of before ? keysOf(before) : []) counts.set(key, countOf(key) - 1);
      for (const key of after ? keysOf(after) : []) counts.set(key, countOf(key) + 1);
    });
    return countOf;
  }

  onChange(listener: (change: Change) => void): void {
    this.listeners.push(listener);
  }

  put(object: KubeObject): void {
    const key = nameRefOf(object);
    const namesake = this.named.get(key);
    if (namesake && uidOf(namesake) !== uidOf(object)) this.remove(namesake);
    const before = this.uids.get(uidOf(object));
    this.named.set(key, object);
    this.uids.set(uidOf(object), object);
    this.announce({ before, after: object, object });
  }

  remove(object: KubeObject): void {
    const before = this.uids.get(uidOf(object));
    if (!before) return;
    this.named.delete(nameRefOf(object));
    this.uids.delete(uidOf(object));
    this.announce({ before, object });
  }

  private announce(change: Change): void {
    for (const indexer of this.indexers) indexer(change);
    for (const listener of this.listeners) listener(change);
  }
}
