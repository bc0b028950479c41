import type { Ref } from '@/lib/model/ref';
import type { Relation } from './relations';

/** An absent object is `missing` only if its kind was read. */
type Presence = 'present' | 'missing' | 'unknown';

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
  /** It is a guess, from the name of a field or a kind. */
  inferred?: boolean;
  /** Objects may refer to each other and still be deleted, so this gives way where it would close a cycle. */
  yields?: boolean;
  /** It was read from what is never stored, so a snapshot has to store the edge itself. */
  isTransient?: boolean;
}
