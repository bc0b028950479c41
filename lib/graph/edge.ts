import type { Ref } from '@/lib/model/ref';
import type { Relation } from './relations';

/** An absent object is `missing` only if its kind was read. */
export type Presence = 'present' | 'missing' | 'unknown';

export interface End {
  /** The UID of a present object. An absent one gets an id made from its name. */
  id: string;
  ref: Ref;
  presence: Presence;
}

export interface Edge {
  relation: Relation;
  from: End;
  to: End;
  /** The Usage behind a `uses` edge. */
  via?: End;
  /** The kind at the far end is a guess from the name of a field. */
  inferred?: boolean;
}
