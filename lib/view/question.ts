import type { Finding } from '@/lib/diagnose/finding';
import type { Graph } from '@/lib/graph/graph';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { objectMatcher } from './matching';
import { scopeOf } from './scope';
import type { ViewQuery } from './view';
import { those, type Work } from '@/lib/model/work';

/** A query, with what every lens works out from it. */
export interface Question extends ViewQuery {
  /** In milliseconds since the epoch, by the source's clock. */
  now: number;
  findings: readonly Finding[];
  stuck: ReadonlySet<string>;
  /** What is in focus and passes the filter. Absent if the view is of the whole source. */
  scope?: Resource[];
}

export function* questionOf(
  graph: Graph,
  query: ViewQuery,
  now: number,
  findings: readonly Finding[],
): Work<Question> {
  const { focus, filter } = query;
  const isNarrowed = focus !== undefined || filter !== undefined;
  const scope = isNarrowed ? yield* those(scopeOf(graph, focus), objectMatcher(graph, filter)) : undefined;
  return { ...query, now, findings, stuck: stuckIn(graph, findings), scope };
}

/** The UIDs of the objects that are being deleted, and that a finding holds up. */
export function stuckIn(graph: Graph, findings: readonly Finding[]): Set<string> {
  const heldUp = findings.flatMap(({ affected }) => affected.flatMap(({ uid = '' }) => graph.get(uid) ?? []));
  return new Set(heldUp.filter(isTerminating).map(({ ref }) => ref.uid));
}
