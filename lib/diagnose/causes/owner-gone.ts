import { hasInvalidOwner } from '@/lib/graph/collector';
import { list, msg } from '@/lib/model/message';
import { nameKey } from '@/lib/model/ref';
import type { Cause } from '../cause';
import { takeoversOf } from '../evidence/takeovers';
import { kubectl } from '../remedies/commands';
import { deleteOrTearDown } from '../remedies/delete-or-tear-down';
import { instructions } from '../remedies/remedy';
import { getPast, guardsOfDelete } from './admission-refused';

const checkCollector = instructions(
  {
    id: 'check-collector',
    title: 'Check that the garbage collector is running',
    consequence:
      'It is part of kube-controller-manager, which a test API server often lacks. Once it runs, it deletes every leftover in the cluster.',
  },
  [kubectl('get', 'lease/kube-controller-manager', '-n', 'kube-system', '-o', 'yaml')],
);

export const ownerGone: Cause = (resource, diagnosis) => {
  const { graph, deletions, absence, timing } = diagnosis;
  if (!deletions.isDue(resource) || diagnosis.waitsOf(resource).length > 0) return [];
  const keepers = deletions.keepersOf(resource);
  const [owner] = keepers;
  if (!owner || keepers.some((keeper) => !absence.of(keeper))) return [];
  if (takeoversOf(resource, diagnosis).length > 0) return [];
  // A manifest's owner may be yet to come.
  if (!resource.metadata.creationTimestamp && !resource.metadata.uid) return [];
  if (!timing.hasStalled(deletions.dueSince(resource))) return [];

  // Nothing records when an owner went, unless another has taken its name. It may have been a moment ago.
  const isReplaced = graph.find(owner.ref) !== undefined;
  const isClaimed = !resource.metadata.ownerReferences?.length;
  const isInvalid = hasInvalidOwner(graph, resource);
  const outcome = isInvalid
    ? 'the garbage collector will never delete it, because it has an owner in the wrong scope or of a kind that is not served'
    : 'nothing has collected it';
  const guards =
    isClaimed || isInvalid ? [] : guardsOfDelete(resource, diagnosis).map(({ object }) => object.ref);
  const refusal =
    guards.length > 0 ? msg` Its delete has to pass ${list(guards)}, which likely refuses it.` : '';
  return [
    {
      code: 'owner-gone',
      certainty: isReplaced ? 'certain' : 'likely',
      cause: resource.ref,
      key: `${nameKey(owner.ref)} ${owner.ref.uid ?? ''}${isInvalid ? ' invalid' : ''}`,
      summary: msg`${resource.ref} has outlived its ${isClaimed ? 'claim' : 'owner'} ${owner.ref}, and ${outcome}.${refusal}`,
      proof: [
        { ref: resource.ref, note: 'is not being deleted' },
        { ref: owner.ref, note: isReplaced ? 'is gone, and another object has its name' : 'is gone' },
      ],
      remedies: (judged) => [
        ...(guards.length > 0 ? [getPast(guards)] : []),
        deleteOrTearDown(graph, judged, 'the leftover'),
        ...(isClaimed || isInvalid ? [] : [checkCollector]),
      ],
    },
  ];
};
