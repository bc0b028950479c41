import { by } from '@/lib/graph/index-keys';
import { memoize } from '@/lib/graph/memoize';
import { isBuiltIn } from '@/lib/model/kind';
import { list, msg } from '@/lib/model/message';
import { compareRefs, typeKey } from '@/lib/model/ref';
import { finalizersOf, isTerminating } from '@/lib/model/resource';
import type { Cause } from '../cause';
import { runningControllerOf } from '../finalizers/likely-controller';
import { describe } from '../remedies/commands';
import { letGo } from '../remedies/last-resorts';
import { lookAt } from '../remedies/look-at';
import { instructions } from '../remedies/remedy';
import { isNeglected } from './controller-missing';

const liveOfType = memoize((graph, type) =>
  graph
    .all(by.type(type))
    .filter((one) => !isTerminating(one))
    .sort((a, b) => compareRefs(a.ref, b.ref)),
);

/** Where one external resource serves several objects, the controller handles them as one, and reports only on those that stay. */
export const siblingsFailing: Cause = (resource, diagnosis) => {
  const { graph, reports } = diagnosis;
  const { ref, traits } = resource;
  if (!traits.external || !isBuiltIn(ref) || !isNeglected(resource, diagnosis)) return [];
  const { finalizer } = runningControllerOf(resource, diagnosis) ?? {};
  if (!finalizer || reports.hasQuietLog(resource)) return [];
  const siblings = liveOfType(graph, typeKey(ref)).filter((one) => finalizersOf(one).includes(finalizer));
  const [first] = siblings;
  const message = first && reports.errorOf(first)?.message;
  if (!first || !message || !siblings.every((one) => reports.errorOf(one))) return [];
  const wording = {
    id: 'clear-obstacle',
    title: msg`Correct the error on ${list(siblings.map((one) => one.ref))}`,
    consequence: 'The controller tries again by itself, and then finishes the cleanup.',
  };
  return [
    {
      code: 'controller-error',
      certainty: 'likely',
      cause: first.ref,
      summary: msg`The controller of ${ref} fails on every other ${ref.kind} with the finalizer ${finalizer}, and that error likely stops this cleanup too.`,
      proof: [
        { ref, note: `has the finalizer ${finalizer}` },
        { ref: first.ref, note: 'has the same finalizer, and an error' },
      ],
      reporter: first.ref,
      message,
      remedies: (judged) => [
        instructions(wording, [describe(first.ref), ...lookAt(diagnosis, resource, finalizer)]),
        ...letGo(graph, judged),
      ],
    },
  ];
};
