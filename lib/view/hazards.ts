import type { Graph } from '@/lib/graph/graph';
import type { Knowledge } from '@/lib/model/ecosystems';
import type { Message } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { isComposing } from '@/lib/model/role';
import { allBelow } from './scope';

/** A place where a plain delete of a stack would strand something. Teardown's own order avoids them all. */
export interface Hazard {
  code: 'usage-by-composite' | 'order-by-secret' | 'unprotected-config-usage';
  message: Message;
  /** What would go too early. */
  needed: Ref;
  /** The managed resources that could be stranded. */
  stranded: Ref[];
  /** The Usages that would keep the order, as YAML. Absent where no Usage can. */
  fix?: string;
}

export interface Stack {
  graph: Graph;
  /** What the plain delete is sent for. */
  top: Resource;
  /** The top, and all that would go with it. */
  members: ReadonlySet<Resource>;
}

export type HazardCheck = (stack: Stack) => Hazard[];

export interface HazardKnowledge extends Knowledge {
  hazards?: readonly HazardCheck[];
}

/** Where a plain delete of a claim, XR or namespace would strand something. */
export function hazardsOf(graph: Graph, top: Resource): Hazard[] {
  if (!isComposing(top) && top.role !== 'namespace') return [];
  const members = new Set([top, ...allBelow(graph, top)]);
  const ecosystems: readonly HazardKnowledge[] = graph.ecosystems.list;
  return ecosystems.flatMap(({ hazards = [] }) => hazards.flatMap((check) => check({ graph, top, members })));
}
