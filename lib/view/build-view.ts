import type { Finding } from '@/lib/diagnose/finding';
import type { Graph } from '@/lib/graph/graph';
import type { KeptCurrent } from '@/lib/graph/kept-current';
import { Drawing } from './drawing';
import { homesOf, makersOf } from './homes';
import { finalizersLens } from './lenses/finalizers';
import { ownershipLens } from './lenses/ownership';
import { stacksLens } from './lenses/stacks';
import { usageLens } from './lenses/usage';
import type { Nesting } from './nesting';
import { questionOf, type Question } from './question';
import type { Scene } from './scene';
import type { Lens, View, ViewQuery } from './view';
import { atOnce, type Work } from '@/lib/model/work';

interface LensParts {
  sceneOf: (graph: Graph, question: Question) => Work<Scene>;
  /** Says which card hides an object that has none. */
  nestingOf?: KeptCurrent<Nesting>;
}

const LENS_PARTS: Record<Lens | 'stacks', LensParts> = {
  stacks: { sceneOf: stacksLens, nestingOf: homesOf },
  usage: { sceneOf: usageLens, nestingOf: homesOf },
  finalizers: { sceneOf: finalizersLens },
  ownership: { sceneOf: ownershipLens, nestingOf: makersOf },
};

/** `now` is in milliseconds since the epoch, by the source's clock. The findings say what is stuck. */
export function buildView(
  graph: Graph,
  query: ViewQuery,
  now: number,
  findings: readonly Finding[] = [],
): View {
  return atOnce(buildingView(graph, query, now, findings));
}

export function* buildingView(
  graph: Graph,
  query: ViewQuery,
  now: number,
  findings: readonly Finding[],
): Work<View> {
  const drawing = yield* draw(graph, query, now, findings);
  return drawing.toView(nestingFor(graph, query));
}

export function* draw(
  graph: Graph,
  query: ViewQuery,
  now: number,
  findings: readonly Finding[],
): Work<Drawing> {
  const { sceneOf, nestingOf } = LENS_PARTS[query.lens ?? 'stacks'];
  yield* preparingNesting(graph, query);
  const question = yield* questionOf(graph, query, now, findings);
  const scene = yield* sceneOf(graph, question);
  return yield* Drawing.of(graph, scene, question, nestingOf?.(graph));
}

/** Brought up to date, which costs as much as has changed. */
export function nestingFor(graph: Graph, query: ViewQuery): Nesting {
  return keptNestingFor(query)(graph);
}

export function preparingNesting(graph: Graph, query: ViewQuery): Work {
  return keptNestingFor(query).catchingUp(graph);
}

function keptNestingFor({ lens }: ViewQuery): KeptCurrent<Nesting> {
  return LENS_PARTS[lens ?? 'stacks'].nestingOf ?? homesOf;
}
