import type { Graph } from '@/lib/graph/graph';
import type { Knowledge } from '@/lib/model/ecosystems';
import type { Resource } from '@/lib/model/resource';
import type { Absence } from '../evidence/absence';
import type { Health } from './health';

export type Locate = (search: {
  graph: Graph;
  absence: Absence;
  /** The object that has the finalizer. */
  resource: Resource;
  name?: string;
  now?: number;
}) => Health;

export interface FinalizerKnowledge extends Knowledge {
  locators?: Record<string, Locate>;
  /** A sentence on what stripping a finalizer loses, where the cluster shows more than its entry says. */
  lossOf?: (graph: Graph, finalizer: string) => string | undefined;
}
