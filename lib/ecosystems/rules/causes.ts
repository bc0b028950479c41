import type { Cause } from '@/lib/diagnose/cause';
import { removeEachFinalizer } from '@/lib/diagnose/remedies/last-resorts';
import { lookAt } from '@/lib/diagnose/remedies/look-at';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { msg } from '@/lib/model/message';
import { finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { COLLECTOR_FINALIZERS } from '@/lib/plan/cleanup';
import type { KeptValues } from './kept-values';
import type { RuleSet } from './rule-set';
import { pauseOf } from './traits';

export function paused(rules: RuleSet, values: KeptValues): Cause {
  return (resource, diagnosis) => {
    const [finalizer] = awaitedFinalizersOf(resource);
    const pause = finalizer && pauseOf(resource, rules.for(resource), values);
    if (!pause) return [];
    const wording = {
      id: 'lift-pause',
      title: 'Unpause it',
      consequence: `Find out why it was paused, then ${pause.toLift}. Its controller then finishes deleting it.`,
    };
    return [
      {
        code: 'paused',
        certainty: 'certain',
        cause: resource.ref,
        summary: msg`${resource.ref} ${pause.note}, so its controller will not finish deleting it.`,
        proof: [{ ref: resource.ref, note: pause.note }],
        remedies: (judged) => [
          instructions(wording, lookAt(diagnosis, resource, finalizer)),
          ...removeEachFinalizer(diagnosis.graph, judged, (_, one) => isOfController(one)),
        ],
      },
    ];
  };
}

export function knownMessage(rules: RuleSet): Cause {
  return (resource, diagnosis) => {
    const [finalizer] = awaitedFinalizersOf(resource);
    const meanings = finalizer ? rules.for(resource).flatMap(({ messages = [] }) => messages) : [];
    if (meanings.length === 0) return [];
    const complaints = diagnosis.reports.complaintsAbout(resource).map(({ message }) => message);
    const said = [resource.traits.error ?? [], complaints].flat();
    for (const { contains, means, advice = 'Its controller may say more in its log.' } of meanings) {
      const message = said.find((text) => text.toLowerCase().includes(contains.toLowerCase()));
      if (message === undefined) continue;
      const wording = { id: 'follow-advice', title: 'Remove the cause', consequence: advice };
      return [
        {
          code: 'known-error',
          certainty: 'certain',
          cause: resource.ref,
          summary: msg`${resource.ref} cannot finish deleting. ${means}`,
          proof: [{ ref: resource.ref, note: 'has an error that a rule explains' }],
          message,
          remedies: (judged) => [
            instructions(wording, lookAt(diagnosis, resource, finalizer)),
            ...removeEachFinalizer(diagnosis.graph, judged, (_, one) => isOfController(one)),
          ],
        },
      ];
    }
    return [];
  };
}

function awaitedFinalizersOf(resource: Resource): string[] {
  return isTerminating(resource) ? finalizersOf(resource).filter(isOfController) : [];
}

function isOfController(finalizer: string): boolean {
  return !COLLECTOR_FINALIZERS.includes(finalizer);
}
