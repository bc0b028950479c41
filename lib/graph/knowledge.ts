import type { Knowledge } from '@/lib/model/ecosystems';
import type { Resource } from '@/lib/model/resource';
import type { Graph } from './graph';

export interface SnapshotKnowledge extends Knowledge {
  /** The objects that the finalizers of this one name. No edge leads to them. */
  namedByFinalizers?: (graph: Graph, resource: Resource) => Resource[];
}
