import type { DirectAction } from '@/lib/diagnose/finding';
import type { Ref } from '@/lib/model/ref';

export const REMEDY_JOURNAL_FORMAT = 1;

export interface Outcome {
  ref: Ref;
  /** `skipped` means that there was nothing left to do, or that the object is no longer the one shown. */
  status: 'applied' | 'skipped' | 'failed';
  message?: string;
}

/** Who applied which remedy, where and when. It starts every line. */
export interface Heading {
  at: string;
  actor: string;
  cluster: { id: string; name: string };
  finding: string;
  remedy: string;
}

export interface Intent {
  ref: Ref;
  action: DirectAction;
  /** The merge patch that would undo a patch, or the kept fields of an object that is deleted. */
  replaced: unknown;
  externalName?: string;
}

type RemedyEntry = Heading & (({ type: 'intent' } & Intent) | ({ type: 'outcome' } & Outcome));

/** Resolves once the entry is safely stored. */
export type RemedyJournal = (entry: RemedyEntry) => Promise<void>;

/** For a cluster that is itself only in memory. */
export const noJournal: RemedyJournal = () => Promise.resolve();
