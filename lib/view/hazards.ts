import type * as z from 'zod';
import type { Graph } from '@/lib/graph/graph';
import type { Knowledge } from '@/lib/model/ecosystems';
import type { Resource } from '@/lib/model/resource';
import { isComposing } from '@/lib/model/role';
import { COSTLY_ITEMS_PER_PAUSE, each, type Work } from '@/lib/model/work';
import { allBelow } from './scope';
import type { hazardSchema } from './schemas';

export type Hazard = z.infer<typeof hazardSchema>;

export interface Stack {
  graph: Graph;
  /** What the plain delete is sent for. */
  top: Resource;
  /** The top, and all that would go with it. */
  members: ReadonlySet<Resource>;
}

/** Its fix is still to be written, since that can be a Usage for each of thousands of objects. */
export type FoundHazard = Omit<Hazard, 'fix'> & { fix?: Work<string | undefined> };

/** It is asked about each member in turn. */
export type HazardCheck = (stack: Stack, member: Resource) => FoundHazard[];

export interface HazardKnowledge extends Knowledge {
  hazards?: readonly HazardCheck[];
}

/** Where a plain delete of a claim, XR or namespace would strand something. */
export function* hazardsOf(graph: Graph, top: Resource): Work<Hazard[]> {
  return isComposing(top) || top.role === 'namespace' ? yield* hazardsBelow(graph, top) : [];
}

/** The same for any object. */
export function* hazardsBelow(graph: Graph, top: Resource): Work<Hazard[]> {
  const members = new Set([top, ...allBelow(graph, top)]);
  const ecosystems: readonly HazardKnowledge[] = graph.ecosystems.list;
  const found: FoundHazard[] = [];
  for (const check of ecosystems.flatMap(({ hazards = [] }) => hazards)) {
    yield* each(
      members,
      (member) => found.push(...check({ graph, top, members }, member)),
      COSTLY_ITEMS_PER_PAUSE,
    );
  }
  const hazards: Hazard[] = [];
  for (const hazard of found) {
    yield;
    hazards.push({ ...hazard, fix: hazard.fix && (yield* hazard.fix) });
  }
  return hazards;
}
