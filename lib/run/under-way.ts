import { msg } from '@/lib/model/message';
import { isProblem, Problem } from '@/lib/model/problem';
import type { Ref } from '@/lib/model/ref';

const HEADING = 'Another run is under way';

/** The refusal of a second run, wherever the first keeps its state. */
export function underWay(
  shared: Ref | undefined,
  { run, actor, since }: { run: string; actor: string; since: string },
  hint: string,
): Problem {
  const what = shared ?? 'a part of this plan';
  const message = msg`${HEADING}: ${what} is already being torn down by run ${run}, which ${actor} started at ${since}.`;
  return new Problem('conflict', message, hint);
}

export function isUnderWay(error: unknown): error is Problem {
  return isProblem(error) && error.message.startsWith(HEADING);
}
