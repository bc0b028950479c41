import type { Graph } from '@/lib/graph/graph';
import { msg, type Message } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import { indexSteps } from '@/lib/plan/describe';
import { HeldBack, type Hold } from '@/lib/plan/held-back';
import { isOver, type Run, type RunStep } from './run';
import { stepsByTarget } from './unfinished';

/** A target that is not all gone, and why. It is printed as JSON: add fields freely, but rename and remove none. */
export interface Left {
  target: Ref;
  reason: 'blocked' | 'stuck' | 'deleting' | 'waiting';
  message: Message;
  /** The object that the message is about. */
  cause?: Ref;
}

export function leftByHold(target: Ref, hold: Hold): Left {
  if ('blocker' in hold) {
    const { message, cause, subject } = hold.blocker;
    return { target, reason: 'blocked', message, cause: cause ?? subject };
  }
  const message = msg`It has to stay for as long as ${hold.behind} does.`;
  return { target, reason: 'waiting', message, cause: hold.behind };
}

/** The targets that a run did not finish. */
export function leftByRun(graph: Graph, run: Run): Left[] {
  const held = new HeldBack(graph, run.targets, indexSteps(run.steps));
  for (const blocker of run.blockers) held.block(blocker);
  return [...stepsByTarget(run)].flatMap(([target, steps]) => {
    const open = steps.filter((step) => !isOver(step));
    const hold = open.map(({ ref }) => held.of(ref.uid)).find(Boolean);
    return hold ? leftByHold(target, hold) : leftByProgress(target, open);
  });
}

function leftByProgress(target: Ref, open: readonly RunStep[]): Left[] {
  const stuck = open.find(({ state }) => state === 'stuck' || state === 'failed');
  const deleting = open.find(({ state }) => state === 'deleting');
  const step = stuck ?? deleting ?? open.find(({ refused }) => refused) ?? open[0];
  if (!step) return [];
  const left = (reason: Left['reason'], how: string): Left[] => {
    const message = msg`${step.ref} ${how}${step.detail ? msg`: ${step.detail}` : '.'}`;
    return [{ target, reason, message, cause: step.ref }];
  };
  if (stuck) return left('stuck', stuck.state === 'failed' ? 'was refused' : 'is stuck');
  if (deleting) return left('deleting', 'is still being deleted');
  if (step.refused) return left('waiting', 'was refused');
  return left('waiting', step.unconfirmed || step.startedAt ? 'was not seen to go' : 'has not started');
}
