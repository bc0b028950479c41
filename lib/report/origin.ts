import { isOfDump } from '@/lib/source/dump-source';
import type { Source } from '@/lib/source/source';

/** What a report is made from, and when. */
export interface Origin {
  /** A dump does not say which cluster it is of, so this is then the name of its file. */
  cluster: string;
  isDump?: boolean;
  /** By the source's clock, so for a dump or a snapshot it is the time of the capture. */
  asOf: number;
  /** Controllers' messages can hold account IDs. */
  withMessages: boolean;
  /** It was made for a person who may not list everything. */
  isPartial?: boolean;
}

export function originOf({ identity, clock }: Source, withMessages = true): Origin {
  return { cluster: identity.name, isDump: isOfDump(identity), asOf: clock.now(), withMessages };
}
