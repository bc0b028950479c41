import { msg } from '@/lib/model/message';
import type { Resource } from '@/lib/model/resource';
import type { Verdict } from '../cause';
import type { Diagnosis } from '../diagnosis';
import type { ReportedError } from '../evidence/reports';
import { PATIENCE } from '../evidence/timing';
import { runningControllerOf } from '../finalizers/likely-controller';
import { restart } from '../remedies/commands';
import { letGo } from '../remedies/last-resorts';
import { instructions } from '../remedies/remedy';

/** A controller that puts a deletion off for a dependent may never look again. One that does repeats its Event. */
export function notRetried(
  resource: Resource,
  { error, message, lastSeen, isTerminal }: ReportedError,
  diagnosis: Diagnosis,
): Verdict | undefined {
  const { graph, timing } = diagnosis;
  const { ref } = resource;
  if (error !== 'in-use' || !(isTerminal || timing.hasLasted(lastSeen, PATIENCE.backoff))) return undefined;
  const { workload } = runningControllerOf(resource, diagnosis) ?? {};
  if (!workload) return undefined;
  const wording = {
    id: 'restart',
    title: msg`Restart ${workload.ref}`,
    consequence:
      'It then looks at every object again, and carries out each delete that is pending. If the error comes back, remove what still depends on the object, and restart the controller once more.',
  };
  const sign = isTerminal
    ? 'It marked that error as terminal, so it does not try again even if the dependent has gone since.'
    : 'It has not repeated that for a long time, so it has likely not tried again.';
  return {
    code: 'controller-error',
    certainty: 'likely',
    cause: ref,
    summary: msg`The controller of ${ref} put the deletion off because something depended on it. ${sign}`,
    proof: [{ ref, note: isTerminal ? 'has a terminal error' : 'has an Event that is no longer repeated' }],
    message,
    remedies: (judged) => [instructions(wording, [restart(workload.ref)]), ...letGo(graph, judged)],
  };
}
