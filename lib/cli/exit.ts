import { CommanderError } from 'commander';
import type { KubeconfigOptions } from '@/lib/cluster/kube/kubeconfig';
import { inContext } from '@/lib/diagnose/remedies/commands';
import { isProblem, messageOf } from '@/lib/model/problem';
import { printJson, safe, tell } from './terminal';

export const EXIT = { done: 0, error: 1, wrongCall: 2, blocked: 3 } as const;

export function describeError(error: unknown): { code: string; message: string; hint?: string } {
  const { code, hint } = isProblem(error) ? error : { code: 'error', hint: undefined };
  return { code, message: messageOf(error), hint };
}

/** Says what went wrong and what to do, with no stack trace, and returns the exit code. */
export function reportError(error: unknown, asJson: boolean, given: KubeconfigOptions = {}): number {
  // Commander has already printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.wrongCall;
  const { code, message, ...rest } = describeError(error);
  const hint = rest.hint && withFlags(rest.hint, given);
  tell(`error: ${safe(message)}`);
  if (hint) tell(safe(hint));
  if (asJson) printJson({ error: { code, message, hint } });
  if (code === 'blocked') return EXIT.blocked;
  return code === 'bad-request' || code === 'ambiguous-target' ? EXIT.wrongCall : EXIT.error;
}

/** A hint may end in a command, which has to reach the same cluster as this call did. */
function withFlags(hint: string, { kubeconfig, context }: KubeconfigOptions): string {
  const files = kubeconfig === undefined ? [] : [kubeconfig];
  return hint.replace(/(?<=: )kubectl .*$/, (command) => inContext(command, { context, files }));
}
