import { lookUp } from '@/lib/graph/controllers/catalogue';
import { join, msg } from '@/lib/model/message';
import { typeKey } from '@/lib/model/ref';
import { finalizersOf } from '@/lib/model/resource';
import type { Cause } from '../cause';
import { orphan, removeFinalizer } from '../remedies/last-resorts';
import { dryRunOfRelease, lookAt } from '../remedies/look-at';
import { instructions } from '../remedies/remedy';
import { isNeglected } from './controller-missing';
import { vendorNotInDump } from './finalizer-abandoned';
import { caveatsOn } from './finalizer-pending';
import { referentUnseen } from './prerequisite-missing';

/** A rule says where the controller waits or fails without a word. That is a better guess than a webhook. */
export const knownSilence: Cause = (resource, diagnosis) => {
  const { graph, reports, webhooks } = diagnosis;
  const { ref } = resource;
  const [known] = finalizersOf(resource).flatMap((finalizer) => {
    const { ifSilent } = lookUp(graph, finalizer, ref) ?? {};
    return ifSilent ? { finalizer, ...ifSilent } : [];
  });
  if (!known || !isNeglected(resource, diagnosis) || reports.hasQuietLog(resource)) return [];
  // What a dump lacks says more than a habit of the controller.
  if ([referentUnseen, vendorNotInDump].some((cause) => cause(resource, diagnosis).length > 0)) return [];
  const { finalizer, means, advice } = known;
  const wording = {
    id: 'follow-advice',
    title: 'Check for the usual cause, and remove it',
    consequence: join([advice, ...caveatsOn(resource, diagnosis)]),
  };
  return [
    {
      code: 'finalizer-pending',
      certainty: 'likely',
      cause: ref,
      key: `${typeKey(ref)} ${finalizer} known`,
      summary: msg`${ref} keeps the finalizer ${finalizer}, with no error. ${means}`,
      proof: [{ ref, note: `still has the finalizer ${finalizer}` }],
      remedies: (judged) => [
        instructions(wording, [
          ...lookAt(diagnosis, resource, finalizer),
          ...(webhooks.askedAbout('UPDATE', resource).length > 0 ? [dryRunOfRelease(ref)] : []),
        ]),
        ...orphan(judged),
        ...removeFinalizer(graph, judged, finalizer),
      ],
    },
  ];
};
