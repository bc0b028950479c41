import { objectsFrom } from '@/lib/graph/neighbours';
import { FINALIZER } from '@/lib/model/marks';
import { list, msg } from '@/lib/model/message';
import { compareRefs } from '@/lib/model/ref';
import { finalizersOf, holds, type Resource } from '@/lib/model/resource';
import type { Cause } from '../cause';
import { PATIENCE } from '../evidence/timing';
import type { Remedy } from '../finding';
import { dryRunOfRelease } from '../remedies/look-at';
import { confirmed, offer } from '../remedies/remedy';
import { getPast } from './admission-refused';
import { isNeglected } from './controller-missing';

/** An operator that overlooks the deletion makes each dependent again, and a foreground delete waits for every one. */
export const dependentsRecreated: Cause = (resource, { graph, timing }) => {
  const { ref, metadata } = resource;
  if (!waitsOnlyForDependents(resource)) return [];
  const isNew = ({ metadata: { creationTimestamp = '' } }: Resource): boolean =>
    Date.parse(creationTimestamp) - Date.parse(metadata.deletionTimestamp ?? '') > PATIENCE.controller &&
    !timing.hasLasted(creationTimestamp, PATIENCE.retry);
  const [dependent] = objectsFrom(graph, resource, 'owns')
    .filter(isNew)
    .sort((a, b) => compareRefs(a.ref, b.ref));
  if (!dependent) return [];
  return [
    {
      code: 'deadlock',
      certainty: 'likely',
      cause: ref,
      summary: msg`${ref} waits for its dependents to go, but its controller keeps making them again.`,
      proof: [
        { ref, note: 'waits for its dependents to go first' },
        { ref: dependent.ref, note: 'was made long after the deletion began' },
      ],
      remedies: (judged) => [deleteInBackground(judged)],
    },
  ];
};

/** The garbage collector can overlook an object that is deleted in the foreground twice. */
export const collectorIdle: Cause = (resource, diagnosis) => {
  const { graph, absence } = diagnosis;
  const { ref } = resource;
  if (!waitsOnlyForDependents(resource) || !isNeglected(resource, diagnosis)) return [];
  const seesAll = graph.catalog.isComplete
    ? graph.catalog.gaps().length === 0
    : absence.coversCluster({ apiVersion: 'v1', kind: 'Pod' });
  if (!seesAll || graph.edgesFrom(ref.uid, 'owns').length > 0) return [];
  // The collector removes its finalizer with an update. A delete does that without one.
  const admitters = [
    ...new Set(diagnosis.webhooks.askedAbout('UPDATE', resource).map(({ object }) => object.ref)),
  ];
  const why =
    admitters.length > 0
      ? msg`. Either ${list(admitters)} refuses the garbage collector's update, as a policy does for an object that breaks it, or the collector has overlooked it or stopped`
      : ', so the garbage collector has likely overlooked it or stopped';
  return [
    {
      code: 'finalizer-pending',
      certainty: 'likely',
      cause: ref,
      key: FINALIZER.foreground,
      summary: msg`${ref} waits for its dependents, but no dependent is in sight${why}.`,
      proof: [{ ref, note: `still has the finalizer ${FINALIZER.foreground}` }],
      remedies: (judged) => {
        if (admitters.length === 0) return [deleteInBackground(judged)];
        const past = getPast(admitters);
        return [deleteInBackground(judged), { ...past, commands: [dryRunOfRelease(ref), ...past.commands] }];
      },
    },
  ];
};

function waitsOnlyForDependents(resource: Resource): boolean {
  return (
    ['plain', 'namespace'].includes(resource.role) &&
    holds(resource, FINALIZER.foreground) &&
    finalizersOf(resource).length === 1
  );
}

function deleteInBackground(judged: Resource[]): Remedy {
  const wording = {
    id: 'delete-in-background',
    title: 'Delete it again, in the background',
    consequence: 'It goes at once, and the garbage collector then deletes any dependents that are left.',
  };
  return confirmed(offer(wording, { type: 'delete', propagation: 'Background' }, judged));
}
