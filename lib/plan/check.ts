import type { Graph } from '@/lib/graph/graph';
import type { Knowledge } from '@/lib/model/ecosystems';
import type { Ref } from '@/lib/model/ref';
import type { Work } from '@/lib/model/work';
import type { Consent } from './consent';
import type { Blocker, Warning } from './plan';
import type { Reach } from './reach';

export interface Scope {
  graph: Graph;
  reach: Reach;
  targets: readonly Ref[];
  consent: Consent;
}

/** Runs at the review, and again all through the run. So one that is costly for each member pauses. */
export type BlockerCheck = (scope: Scope) => Blocker[] | Work<Blocker[]>;

export type WarningCheck = (graph: Graph, reach: Reach) => Warning[];

export interface CheckKnowledge extends Knowledge {
  blockers?: readonly BlockerCheck[];
  warnings?: readonly WarningCheck[];
}
