import { refOf, type KubeObject } from '@/lib/model/kube-object';
import type { Ref } from '@/lib/model/ref';
import { isTerminating, nameRefOf } from './objects';
import { NameMap } from './runtime/name-map';
import type { Change } from './runtime/object-index';

interface HistoryEntry {
  event: 'created' | 'terminating' | 'gone';
  /** Has the UID, so an object that was made again shows as another one. */
  ref: Ref;
  /** The resourceVersion of the change. All kinds share one counter, so this is a total order. */
  order: number;
  at: number;
}

/** Without a UID, a subject means the first object that had the name. */
export type Subject = Ref | KubeObject;

/** When each object came, began to go and left. */
export class History {
  private readonly byName = new NameMap<HistoryEntry[]>();

  record({ before, after, object }: Change, at: number): void {
    const note = (event: HistoryEntry['event']): void => {
      const ref = refOf(object);
      const entries = this.byName.get(ref) ?? [];
      entries.push({ event, ref, at, order: Number(object.metadata.resourceVersion) });
      this.byName.set(ref, entries);
    };
    if (!before) note('created');
    if (!after) note('gone');
    else if (isTerminating(after) && !(before && isTerminating(before))) note('terminating');
  }

  entries(): HistoryEntry[] {
    return [...this.byName.values()].flat().sort((a, b) => a.order - b.order);
  }

  /** The entries of one life of an object. */
  of(subject: Subject): HistoryEntry[] {
    const ref = 'metadata' in subject ? refOf(subject) : subject;
    const entries = this.byName.get(ref) ?? [];
    const uid = ref.uid ?? entries[0]?.ref.uid;
    return entries.filter((entry) => entry.ref.uid === uid);
  }

  /** When it got its deletionTimestamp, or left without ever having one. */
  startedToGo(subject: Subject): HistoryEntry | undefined {
    return this.of(subject).find(({ event }) => event !== 'created');
  }

  gone(subject: Subject): HistoryEntry | undefined {
    return this.of(subject).find(({ event }) => event === 'gone');
  }

  /** Whether `first` had left before `second` started to go. False unless both happened. */
  wasGoneBefore(first: Subject, second: Subject): boolean {
    const [gone, started] = [this.gone(first), this.startedToGo(second)];
    return gone !== undefined && started !== undefined && gone.order < started.order;
  }

  wasRecreated(subject: Subject): boolean {
    const entries = this.byName.get('metadata' in subject ? nameRefOf(subject) : subject) ?? [];
    return entries.filter(({ event }) => event === 'created').length > 1;
  }
}
