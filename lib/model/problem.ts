import { textOf, type Message } from './message';

export type ProblemCode =
  | 'bad-request'
  | 'unknown-kind'
  | 'ambiguous-target'
  | 'bad-file'
  | 'too-large'
  | 'no-kubeconfig'
  | 'bad-kubeconfig'
  | 'unreachable'
  | 'bad-credentials'
  | 'unauthenticated'
  | 'forbidden'
  | 'read-only'
  | 'not-found'
  | 'blocked'
  | 'conflict'
  | 'not-ready'
  | 'storage';

/** An error meant for a person: its message names the cause, and its hint says what to do. */
export class Problem extends Error {
  override readonly name = 'Problem';

  readonly hint?: string;
  /** The message and the hint with their Refs, for a server that has to redact them. */
  readonly wording: { message: Message; hint?: Message };

  constructor(
    readonly code: ProblemCode,
    message: Message,
    hint?: Message,
  ) {
    super(textOf(message));
    this.hint = textOf(hint);
    this.wording = { message, hint };
  }
}

/** Next.js bundles its own copy of each module, so `instanceof Problem` would fail there. */
export function isProblem(error: unknown): error is Problem {
  return error instanceof Error && error.name === 'Problem';
}

/** As `messageOf`, but a Problem's message keeps its Refs. */
export function wordingOf(error: unknown): Message {
  return isProblem(error) ? error.wording.message : messageOf(error);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
