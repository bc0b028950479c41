import { caveatsOf } from '@/lib/graph/caveats';
import type { Graph } from '@/lib/graph/graph';
import { textOf, type Message } from '@/lib/model/message';
import { Problem } from '@/lib/model/problem';
import { compareRefs, nameKey, type Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { isComposing } from '@/lib/model/role';
import { listOf } from '@/lib/model/wording';
import { atOnce } from '@/lib/model/work';
import { LISTING_HINT } from '@/lib/plan/blockers/unread';
import { composerOf, withComposers } from '@/lib/plan/stack';
import { hazardsBelow, type Hazard } from '@/lib/view/hazards';
import { allBelow, scopeOf } from '@/lib/view/scope';
import { breakCycles } from './cycles';
import type { Risk, RiskKnowledge } from './risk';

export interface Check {
  risks: Risk[];
  /** What a plain delete was imagined for. */
  checked: Ref[];
  /** What was not read, or cannot be known from it. */
  caveats: Message[];
}

/** With neither, it is all that the source has. */
export interface Selection {
  targets?: readonly Resource[];
  namespace?: string;
}

/** What would go wrong if each of these stacks were deleted with no regard for order. */
export function check(graph: Graph, selection: Selection = {}): Check {
  const scope = objectsIn(graph, selection);
  // What writes a Secret can strand its readers all by itself.
  const stacks = [...scope].filter(
    (one) => (isComposing(one) || one.traits.writes) && !isPartOfAny(graph, one, scope),
  );
  const tops = [...new Set([...(selection.targets ?? []), ...stacks])].sort((a, b) =>
    compareRefs(a.ref, b.ref),
  );
  if (tops.length === 0) assertStacksWereRead(graph, selection);
  const { risks: cycles, hazards } = breakCycles(graph, scope, hazardsUnder(graph, tops));
  const ecosystems: readonly RiskKnowledge[] = graph.ecosystems.list;
  return {
    risks: [
      ...cycles,
      ...ecosystems.flatMap(({ risks }) => risks?.(graph, scope) ?? []),
      ...hazards.map(riskOf),
    ],
    checked: tops.map(({ ref }) => ref),
    caveats: [...caveatsOf(graph), ...ecosystems.flatMap(({ unchecked }) => unchecked?.(graph, scope) ?? [])],
  };
}

/** A job with too few rights must not pass for having found nothing. */
function assertStacksWereRead({ catalog, ecosystems }: Graph, { namespace }: Selection): void {
  if (!catalog.isComplete) return;
  const unread = catalog.gaps(namespace).filter(({ kind }) => {
    const isInScope = kind !== undefined && (namespace === undefined || kind.namespaced);
    return isInScope && ['claim', 'composite'].includes(ecosystems.roleOfKind(kind) ?? '');
  });
  if (unread.length === 0) return;
  const kinds = listOf(unread.map(({ name }) => name));
  throw new Problem('forbidden', `Nothing was checked, because ${kinds} could not be listed.`, LISTING_HINT);
}

function isPartOfAny(graph: Graph, resource: Resource, scope: ReadonlySet<Resource>): boolean {
  const composer = composerOf(graph, resource);
  // Of XRs that own each other, none is at the top, so each stands for itself.
  return composer !== undefined && scope.has(composer) && !withComposers(graph, composer).includes(resource);
}

function objectsIn(graph: Graph, { targets, namespace }: Selection): Set<Resource> {
  if (targets) return new Set(targets.flatMap(({ ref }) => scopeOf(graph, ref.uid)));
  if (namespace === undefined) return new Set(graph.resources());
  const content = [...graph.resources()].filter(({ ref }) => ref.namespace === namespace);
  return new Set([...content, ...content.filter(isComposing).flatMap((top) => allBelow(graph, top))]);
}

/** Two stacks with a Usage between them both show its hazard, and once is enough. */
function hazardsUnder(graph: Graph, tops: readonly Resource[]): Hazard[] {
  const hazards = tops.flatMap((top) => atOnce(hazardsBelow(graph, top)));
  const keyOf = ({ message, needed, stranded }: Hazard): string =>
    [textOf(message), ...[needed, ...stranded].map(nameKey).sort()].join();
  return [...new Map(hazards.map((hazard) => [keyOf(hazard), hazard])).values()];
}

function riskOf({ code, message, needed, stranded, fix }: Hazard): Risk {
  const advice = fix
    ? 'Add a Usage for each resource that is at risk.'
    : 'No Usage can keep this order. Delete what is at risk first, as `teardown delete` does.';
  return { code, message, subject: needed, stranded, advice, fix };
}
