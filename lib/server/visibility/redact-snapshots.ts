import { parentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { tiedToHidden } from '@/lib/graph/hidden-ties';
import { needsOn } from '@/lib/graph/needs';
import { PARENTAL } from '@/lib/graph/relations';
import type { ListedSnapshot } from '../api-types';
import type { Viewer } from '../viewer';
import type { VisibleSource } from './visible-source';

/** What an open snapshot says of itself, without the names that this viewer may not see. */
export function redactSnapshotSummary({
  snapshot,
  redact,
  isPartial,
}: VisibleSource): VisibleSource['snapshot'] {
  if (!snapshot || !isPartial) return snapshot;
  return {
    ...snapshot,
    note: snapshot.note && redact.text(snapshot.note),
    targets: snapshot.targets?.map((target) => redact.ref(target)),
    objects: undefined,
  };
}

/** A person's own, and those of the judge's cluster that are about something that they may list. */
export function redactSnapshotList(
  all: ListedSnapshot[],
  viewer: Viewer,
  judge: VisibleSource,
): ListedSnapshot[] {
  if (!viewer.person) return all;
  const { redact, isPartial, source } = judge;
  return all.flatMap((snapshot) => {
    const { cluster, takenBy, targets } = snapshot;
    if (cluster.id !== source.identity.id) return [];
    if (!isPartial || takenBy === viewer.name) return [snapshot];
    if (targets?.every((target) => redact.hides(target))) return [];
    // A note may name what has since gone from the cluster, which only the open snapshot can tell.
    const redacted = targets?.map((target) => redact.ref(target));
    return [{ ...snapshot, targets: redacted, note: undefined, objects: undefined }];
  });
}

/** Whether a plan with this object would meet something of the whole graph that is not in the part that is seen. */
export function isTiedToHidden(whole: Graph, redacted: Graph, uid: string): boolean {
  const resource = whole.get(uid);
  if (!resource) return false;
  const ends = [
    parentOf(whole, resource),
    ...needsOn(whole, resource).flatMap(({ user, inferred }) => (inferred ? [] : [user])),
    ...whole.edgesTo(uid, 'manages').map(({ from }) => from),
    ...whole.edgesFrom(uid, ...PARENTAL, 'contains').map(({ to }) => to),
  ];
  return (
    tiedToHidden(whole).has(uid) || ends.some((end) => end?.presence === 'present' && !redacted.get(end.id))
  );
}
