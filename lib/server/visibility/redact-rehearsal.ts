import type { Future, Rehearsal } from '@/lib/rehearse/rehearsal';
import type { Redactor } from './redactor';

/** It was played on the whole graph, so a hidden object still decides how it ends. */
export function redactRehearsal(rehearsal: Rehearsal, redact: Redactor): Rehearsal {
  function redactFuture({ isClean, summary, fates }: Future): Future {
    const visible = fates.filter(({ ref }) => !redact.hides(ref));
    const outcome = isClean ? 'All gone, in order' : 'It does not end cleanly';
    return {
      isClean,
      summary: visible.length < fates.length ? `${outcome}. What you may not see is left out.` : summary,
      fates: redact.value(visible),
    };
  }
  return {
    assumptions: redact.value(rehearsal.assumptions),
    plan: redactFuture(rehearsal.plan),
    plain: redactFuture(rehearsal.plain),
  };
}
