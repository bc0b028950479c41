import type { Finding } from '@/lib/diagnose/finding';
import { withoutAsides, type Part } from '@/lib/model/message';
import type { RunEvent, RunStatus } from '@/lib/run/events';
import { isAwaitingTurn, type Run, type RunStep } from '@/lib/run/run';

/** Controllers and clouds name accounts, hosts and roles in their messages. These drop such text. */

export function findingWithoutMessages({ message, ...finding }: Finding): Finding {
  const chain = finding.chain.map((link) => ({ ...link, note: withoutAsides(link.note, isQuote) }));
  return { ...finding, chain };
}

function isQuote(part: Part): boolean {
  return typeof part !== 'string' && part.type === 'quote';
}

export function runWithoutMessages(run: Run): Run {
  return { ...withOwnMessage(run), steps: run.steps.map(withOwnDetail) };
}

export function eventWithoutMessages(event: RunEvent): RunEvent {
  if (event.type === 'status') return withOwnMessage(event);
  return event.type === 'step' ? withOwnDetail(event) : event;
}

/** Teardown's own details say what a step waits for, or which finalizers hold it. */
function withOwnDetail<Step extends Pick<RunStep, 'state' | 'detail'>>(step: Step): Step {
  return step.state === 'deleting' || isAwaitingTurn(step) ? step : { ...step, detail: undefined };
}

/** With these a run says why the cluster refused it, or why it could not see. */
const QUOTING: readonly RunStatus[] = ['running', 'failed', 'timed-out', 'stalled'];

function withOwnMessage<Status extends Pick<Run, 'status' | 'message'>>(of: Status): Status {
  return QUOTING.includes(of.status) ? { ...of, message: undefined } : of;
}
