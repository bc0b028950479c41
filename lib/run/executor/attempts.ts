import { backOff } from '@/lib/cluster/clock';
import type { Action } from './actions';
import type { Outcome } from './perform';

export interface Attempt {
  type: Action['type'];
  tries: number;
  notBefore: number;
  /** Of the object when the action was last sent. */
  resourceVersion?: string;
  outcome?: Outcome;
}

/** Each try of a delete has the quiet watches called, so one that keeps failing is tried ever more seldom. */
function longestDelayAfter(tries: number): number {
  return Math.min(Math.max(5000, (tries - 20) * 1000), 120_000);
}

/** The act was sent or is about to be, and nothing says that it was not carried out. */
export function mayHaveLanded(attempt: Attempt | undefined, type: Action['type']): boolean {
  return attempt?.type === type && !['refused', 'outdated'].includes(attempt.outcome?.result ?? '');
}

/** What has been tried for each step, so that a wish that stays the same is not sent again and again. */
export class Attempts {
  private readonly byUid = new Map<string, Attempt>();

  of(uid: string): Attempt | undefined {
    return this.byUid.get(uid);
  }

  /** When the action may be sent: at some time, or never unless the object changes. */
  dueAt(action: Action, now: number): number {
    const { outcome, notBefore, resourceVersion } = this.track(action, now);
    if (action.type === 'delete' && outcome?.result === 'accepted') return Infinity;
    const isUnchanged = resourceVersion === action.resource.metadata.resourceVersion;
    const isAnswered =
      outcome?.result === 'refused' || (outcome?.result === 'accepted' && action.type !== 'confirm-absent');
    return isAnswered && isUnchanged ? Infinity : notBefore;
  }

  record(action: Action, outcome: Outcome, now: number): void {
    const tries = this.track(action, now).tries + 1;
    const { ref, metadata } = action.resource;
    const delay =
      action.type === 'touch'
        ? backOff(tries, action.pace.againMs, action.pace.longestMs)
        : backOff(tries, 50, longestDelayAfter(tries));
    this.byUid.set(ref.uid, {
      type: action.type,
      tries,
      notBefore: now + Math.max(delay, ('message' in outcome ? outcome.retryAfterMs : undefined) ?? 0),
      resourceVersion: metadata.resourceVersion,
      outcome,
    });
  }

  private track(action: Action, now: number): Attempt {
    const { uid } = action.resource.ref;
    const known = this.byUid.get(uid);
    if (known?.type === action.type) return known;
    const fresh = {
      type: action.type,
      tries: 0,
      notBefore: now + (action.type === 'touch' ? action.pace.firstMs : 0),
    };
    this.byUid.set(uid, fresh);
    return fresh;
  }
}
