import type { Graph } from '@/lib/graph/graph';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { isComposing } from '@/lib/model/role';
import { Boxes, type Arrow } from '../boxes';
import { homesOf, isBookkeeping, mayBeBox } from '../homes';
import { allNeeds, isTelling, needsIn, TELLING, type DrawnNeed } from '../needs';
import type { Nesting } from '../nesting';
import type { Question } from '../question';
import type { Scene } from '../scene';
import { each, grouped, type Work } from '@/lib/model/work';

/** A config with more users than this would tie the whole drawing into a knot. */
const MOST_USERS_DRAWN = 4;
/** Boxes open unasked while the drawing has no more cards than this. */
const MOST_CARDS_UNASKED = 150;

/** Who needs whom: all that the scope needs and all that needs it, to the end of each chain, each in its box. */
export function* usageLens(graph: Graph, question: Question): Work<Scene> {
  const homes = homesOf(graph);
  const { scope, focus } = question;
  const needs = yield* scope ? needsAround(graph, scope) : allNeeds(graph, isTelling);
  // What was asked for is drawn though it needs nothing, unless a whole namespace was.
  const focused = graph.get(focus ?? '');
  const asked = focused && !isComposing(focused) && !question.filter ? [focused] : (scope ?? []);
  const shown = new Set(asked.map(({ ref }) => ref.uid));
  const inScope = scope && new Set(scope.map(({ ref }) => ref.uid));
  for (const uid of question.stuck) if (inScope?.has(uid) ?? true) shown.add(uid);
  yield* each(needs, ({ from, to }) => {
    for (const { id, presence } of [from, to]) if (presence === 'present') shown.add(id);
  });
  yield* addBoxes(graph, homes, shown);

  const byTop = yield* grouped(shown, (uid) => homes.topOf(uid));
  const open = topsThatFit(graph, byTop, focus === undefined ? undefined : homes.topOf(focus));
  const boxes = new Boxes(graph, homes, question, {
    shows: (uid) => shown.has(uid),
    opensUnasked: (uid) => uid === focus || open.has(homes.topOf(uid)),
  });
  yield* each(byTop.keys(), (top) => boxes.addTop(top));
  yield* boxes.link(yield* arrowsOf(graph, boxes, needs, focus));
  return boxes.scene;
}

/** Adds the boxes that these objects lie in, and what any bookkeeping among them belongs to. */
function* addBoxes(graph: Graph, homes: Nesting, shown: Set<string>): Work {
  const passes = (uid: string, test: typeof mayBeBox): boolean => {
    const resource = graph.get(uid);
    return resource !== undefined && test(graph, resource);
  };
  yield* each(shown, (uid) => {
    const holder = homes.holderOf(uid);
    if (holder === undefined || shown.has(holder)) return;
    const next = passes(uid, isBookkeeping) ? holder : homes.nearest(holder, (id) => passes(id, mayBeBox));
    if (next !== undefined) shown.add(next);
  });
}

/** Stacks open before namespaces, and the oldest first, so that a new stack closes no other. */
function topsThatFit(graph: Graph, byTop: Map<string, string[]>, first: string | undefined): Set<string> {
  const open = new Set<string>();
  let room = MOST_CARDS_UNASKED - byTop.size;
  if (room <= 0) return open;
  const keyOf = (uid: string): string => {
    const top = graph.get(uid);
    return uid === first
      ? ''
      : `${Number(top?.role === 'namespace')} ${top?.metadata.creationTimestamp ?? '~'} ${top?.ref.name ?? ''} ${uid}`;
  };
  for (const [top, cards] of [...byTop].sort(([a], [b]) => (keyOf(a) < keyOf(b) ? -1 : 1))) {
    if (cards.length - 1 > room) continue;
    room -= cards.length - 1;
    open.add(top);
  }
  return open;
}

function* arrowsOf(graph: Graph, boxes: Boxes, needs: DrawnNeed[], focus: string | undefined): Work<Arrow[]> {
  const configured = needs.filter(({ relation }) => relation === 'configured-by');
  const usersOf = yield* grouped(configured, ({ to }) => to.id);
  // The users of a config that is being deleted are what blocks it, so each keeps its own arrow.
  const isHub = ({ relation, from, to }: DrawnNeed): boolean => {
    if (relation !== 'configured-by' || to.id === focus || from.id === focus) return false;
    const config = graph.get(to.id);
    return (usersOf.get(to.id)?.length ?? 0) > MOST_USERS_DRAWN && !(config && isTerminating(config));
  };
  const arrows: Arrow[] = [];
  yield* each(needs, (need) => {
    const [user, to] = [boxes.cardFor(need.from), boxes.cardFor(need.to)];
    if (user === undefined || to === undefined) return;
    const shared = boxes.boxesAround(to);
    const from = isHub(need) ? boxes.boxesAround(user).findLast((box) => !shared.includes(box)) : user;
    if (from !== undefined) arrows.push({ need, from, to });
  });
  return arrows;
}

function* needsAround(graph: Graph, scope: Resource[]): Work<DrawnNeed[]> {
  const needsOf = (id: string): DrawnNeed[] =>
    needsIn(graph, [...graph.edgesFrom(id, ...TELLING), ...graph.edgesTo(id, 'writes')]);
  const needsFor = (id: string): DrawnNeed[] =>
    needsIn(graph, [...graph.edgesTo(id, ...TELLING), ...graph.edgesFrom(id, 'writes')]);
  const starts = scope.map(({ ref }) => ref.uid);
  const found = new Map<string, DrawnNeed>();
  const note = (need: DrawnNeed): unknown =>
    found.set(`${need.from.id} ${need.relation} ${need.to.id}`, need);
  for (const [direction, next] of [
    ['to', needsOf],
    ['from', needsFor],
  ] as const) {
    const reached = new Set(starts);
    yield* each(reached, (id) => {
      for (const need of next(id)) {
        note(need);
        reached.add(need[direction].id);
      }
    });
  }
  yield* each(
    scope,
    (usage) => usage.traits.guard && declaredBy(graph, usage, scope.length === 1).forEach(note),
  );
  return [...found.values()];
}

/** The need that a Usage stands for. One that is looked at by itself also gets an arrow of its own. */
function declaredBy(graph: Graph, { ref }: Resource, isAlone: boolean): DrawnNeed[] {
  return graph
    .edgesFrom(ref.uid, 'protects')
    .flatMap(({ from, to }) => [
      ...needsIn(graph, graph.edgesTo(to.id, 'uses')).filter(({ via }) => via?.id === ref.uid),
      ...(isAlone ? [{ from, relation: 'protects' as const, to }] : []),
    ]);
}
