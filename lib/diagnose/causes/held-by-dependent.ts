import { about, aside, msg } from '@/lib/model/message';
import { compareRefs } from '@/lib/model/ref';
import { hasRefusedDelete, isTerminating, type Resource } from '@/lib/model/resource';
import type { Cause } from '../cause';
import type { Diagnosis } from '../diagnosis';
import { deleteOrTearDown } from '../remedies/delete-or-tear-down';
import { removeFinalizer } from '../remedies/last-resorts';
import type { Wait } from '../waits/wait';

/** A finalizer that is doing its job: it waits for a live object, which nobody is deleting. */
export const heldByDependent: Cause = (resource, diagnosis) => {
  if (!isTerminating(resource)) return [];
  const waits = diagnosis.waitsOf(resource).filter(({ finalizer }) => finalizer !== undefined);
  const live = waits.filter(({ on }) => !diagnosis.deletions.isGoing(on));
  const holding = live.length > 0 ? live : overdue(resource, waits, diagnosis);
  // By name, because the order of edges changes as the cluster does, and the finding would change its id.
  const [first] = holding
    .filter(({ note }) => note === holding[0]?.note)
    .sort((a, b) => compareRefs(a.on.ref, b.on.ref));
  if (!first) return [];

  const { on: holder, note, finalizer = '' } = first;
  const holders = holding.map(({ on }) => on);
  const hasFinished = holder.kind === 'Pod' && ['Succeeded', 'Failed'].includes(holder.status?.phase ?? '');
  const state = hasFinished ? 'has finished, but has not been deleted' : 'is not being deleted';
  const rest = holders.map(({ ref }) => ref).toSpliced(holding.indexOf(first), 1);
  const others = rest.length > 0 ? aside(about(rest, `, and by ${rest.length} more`)) : '';
  return [
    {
      code: 'held-by-dependent',
      certainty: live.length > 0 ? 'certain' : 'likely',
      cause: holder.ref,
      summary: msg`${resource.ref} is held by ${holder.ref}, which ${state}${others}.`,
      proof: [
        { ref: resource.ref, note },
        { ref: holder.ref, note: state },
      ],
      message: diagnosis.reports.complaintsAbout(resource)[0]?.message,
      remedies: (judged) => [
        deleteOrTearDown(diagnosis.graph, holders, 'what holds it', resource),
        ...removeFinalizer(diagnosis.graph, judged, finalizer),
      ],
    },
  ];
};

/** Objects that should have been deleted by now. They are to blame only if nothing else explains the wait. */
function overdue(resource: Resource, waits: Wait[], diagnosis: Diagnosis): Wait[] {
  const { deletions, timing, webhooks } = diagnosis;
  const isIdle = ({ on }: Wait): boolean =>
    deletions.isDue(on) &&
    !hasRefusedDelete(on) &&
    diagnosis.waitsOf(on).length === 0 &&
    webhooks.deadFor('DELETE', on).length === 0;
  return waits.every(isIdle) && timing.hasStalled(resource.metadata.deletionTimestamp) ? waits : [];
}
