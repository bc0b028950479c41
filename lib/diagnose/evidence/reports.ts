import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { MultiMap } from '@/lib/graph/multi-map';
import { pointerToRef } from '@/lib/model/fields';
import type { Condition } from '@/lib/model/kept-fields';
import { conditionOf, type Resource } from '@/lib/model/resource';

export interface Complaint {
  reason: string;
  message: string;
}

/** These condition types report trouble by being true. The others do so by being false. */
const TROUBLE_WHEN_TRUE =
  /Error$|Failure$|Failed$|Remaining$|Blocked$|^(Terminating|Deleting|Stalled|Degraded)$/;
/** The most telling of a managed resource's conditions come first. */
const FIRST = ['Synced', 'LastAsyncOperation'];

/** What controllers have said about objects, in conditions and Events. */
export class Reports {
  private readonly complaints = new Map<Resource, Complaint[]>();
  private eventsByUid?: MultiMap<Resource>;

  constructor(private readonly graph: Graph) {}

  /** What is wrong now, the most telling first. */
  complaintsAbout(resource: Resource): Complaint[] {
    const known = this.complaints.get(resource);
    if (known) return known;
    const complaints = this.readComplaints(resource);
    this.complaints.set(resource, complaints);
    return complaints;
  }

  private readComplaints(resource: Resource): Complaint[] {
    const troubles = (resource.status?.conditions ?? []).filter(isTrouble);
    const conditions = [
      ...FIRST.flatMap((type) => troubles.filter((condition) => condition.type === type)),
      ...troubles.filter(({ type }) => !FIRST.includes(type)),
    ];
    // An Event outlives the trouble that it tells of, and a `Synced` condition has the later word.
    const events = conditionOf(resource, 'Synced') ? [] : this.eventsAbout(resource);
    return [...conditions, ...events.filter(({ type }) => type === 'Warning')].flatMap(
      ({ reason = '', message }) => (message ? [{ reason, message }] : []),
    );
  }

  /** The first complaint that matches, with the match. */
  find(resource: Resource, pattern: RegExp): { message: string; match: RegExpExecArray } | undefined {
    for (const { message } of this.complaintsAbout(resource)) {
      const match = pattern.exec(message);
      if (match) return { message, match };
    }
    return undefined;
  }

  /** Newest first, and none from before the object's deletion. */
  eventsAbout({ ref, metadata }: Resource): Resource[] {
    this.eventsByUid ??= this.indexEvents();
    const start = Date.parse(metadata.deletionTimestamp ?? '') || 0;
    return [...this.eventsByUid.get(ref.uid)]
      .filter((event) => !(timeOf(event) < start))
      .sort((a, b) => timeOf(b) - timeOf(a));
  }

  private indexEvents(): MultiMap<Resource> {
    const index = new MultiMap<Resource>();
    for (const event of this.graph.all(by.type('Event'))) {
      const named = pointerToRef(event.involvedObject);
      const uid = event.involvedObject?.uid ?? (named && this.graph.find(named)?.ref.uid);
      if (uid) index.add(uid, event);
    }
    return index;
  }
}

function isTrouble({ type, status }: Condition): boolean {
  // Argo CD's conditions have no status.
  return TROUBLE_WHEN_TRUE.test(type) ? status !== 'False' : status === 'False';
}

function timeOf(event: Resource): number {
  return Date.parse(event.lastTimestamp ?? event.metadata.creationTimestamp ?? '');
}
