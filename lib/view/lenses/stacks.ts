import parseDuration from 'parse-duration';
import { controllerNeedsOn } from '@/lib/graph/controllers/needs';
import type { Graph } from '@/lib/graph/graph';
import { endOf } from '@/lib/graph/lookup';
import { workloadsIn } from '@/lib/graph/workloads';
import { groupBy } from '@/lib/model/group-by';
import { isProtection, isTerminating, type Resource } from '@/lib/model/resource';
import { Boxes, type Arrow } from '../boxes';
import { homesOf, isStack } from '../homes';
import { allNeeds, isTelling, type DrawnNeed } from '../needs';
import type { Nesting } from '../nesting';
import { cardOf } from '../nodes';
import type { Question } from '../question';
import type { Scene } from '../scene';
import { linkToManagers } from './managers';
import { each, those, type Work } from '@/lib/model/work';

/** With more matches than this, their boxes stay closed and count them. */
const MOST_MATCHES_OPENED = 20;

/** What people take down, each as a box that is closed until it is asked for, and every need between them. */
export function* stacksLens(graph: Graph, question: Question): Work<Scene> {
  const homes = homesOf(graph);
  const { scope, filter } = question;
  const found = new Set(scope?.map(({ ref }) => ref.uid));
  const aboveFound = yield* allAbove(homes, found);
  // A box that is itself a match has all its parts. Any other has only those that match.
  const isNarrowed = (box = ''): boolean => filter !== undefined && aboveFound.has(box) && !found.has(box);
  const boxes = new Boxes(graph, homes, question, {
    shows: (uid, isDirect) =>
      isNarrowed(homes.holderOf(uid))
        ? found.has(uid) || aboveFound.has(uid)
        : isDirect || question.stuck.has(uid),
    opensUnasked: (uid) => isNarrowed(uid) && found.size <= MOST_MATCHES_OPENED,
  });

  const tops = scope
    ? yield* those(new Set([...found, ...aboveFound]), (uid) => !homes.holderOf(uid))
    : yield* homes.tops();
  const asked = new Set<string>();
  yield* each(tops, (uid) => {
    const top = graph.get(uid);
    const isMatch = top && filter !== undefined && (top.traits.external !== undefined || isProtection(top));
    if (top && (isMatch || hasCard(graph, top)) && isOldEnough(graph, top, question)) asked.add(uid);
  });
  yield* each(asked, (uid) => boxes.addTop(uid));
  yield* drawNeeds(graph, homes, boxes, asked);
  linkToManagers(boxes.scene, graph);
  return boxes.scene;
}

function* allAbove(homes: Nesting, uids: Iterable<string>): Work<Set<string>> {
  const above = new Set<string>();
  yield* each(uids, (uid) => {
    for (const holder of homes.lineOf(uid).slice(1)) above.add(holder);
  });
  return above;
}

/** With no namespace to lie in, a managed resource, and anything on its way out, would be seen nowhere. */
function hasCard(graph: Graph, top: Resource): boolean {
  return isStack(graph, top) || top.role === 'managed' || isTerminating(top);
}

/** An object that does not say when it was created is not old. */
function isOldEnough(graph: Graph, top: Resource, { olderThan, now }: Question): boolean {
  if (olderThan === undefined) return true;
  return now - Date.parse(cardOf(graph, top).createdAt ?? '') > (parseDuration(olderThan) ?? Infinity);
}

/** The far end of a need gets a card even if it was not asked for, since it is what a teardown would run into. */
function* drawNeeds(graph: Graph, homes: Nesting, boxes: Boxes, asked: ReadonlySet<string>): Work {
  const tops = new Map<string, string>();
  const topOf = (id: string): string => {
    const top = tops.get(id) ?? homes.topOf(id);
    tops.set(id, top);
    return top;
  };
  const isLoose = (id: string): boolean => {
    const top = graph.get(topOf(id));
    return !!top && !asked.has(top.ref.uid) && !hasCard(graph, top) && !isProtection(top);
  };
  const isDrawn = (need: DrawnNeed): boolean => {
    const [from, to] = [topOf(need.from.id), topOf(need.to.id)];
    if (from === to) return isTelling(need) && boxes.scene.nodes.get(from)?.box === 'open';
    // Only a Usage makes much of an absent end, and nearly everything needs a package.
    if (need.to.presence !== 'present') return isOfUsage(need);
    return isTelling(need) || graph.get(to)?.role !== 'package';
  };
  const needs = [...(yield* allNeeds(graph, isDrawn)), ...(yield* those(controllersNeeded(graph), isDrawn))];
  const onward = passingThrough(graph, yield* those(needs, ({ from }) => isLoose(from.id)), isLoose, topOf);

  const arrows: Arrow[] = [];
  yield* each(needs, (need) => {
    if (isLoose(need.from.id) && !isOfUsage(need)) return;
    for (const needed of isLoose(need.to.id) && !isOfUsage(need) ? onward(need.to.id) : [need.to]) {
      const ends = [topOf(need.from.id), topOf(needed.id)];
      if (!ends.some((top) => asked.has(top))) continue;
      for (const top of ends) boxes.addTop(top);
      const [from, to] = [boxes.cardFor(need.from), boxes.cardFor(needed)];
      if (from !== undefined && to !== undefined) arrows.push({ need, from, to });
    }
  });
  yield* boxes.link(arrows);
}

/** Somebody wrote this need down, so both its ends get a card. */
function isOfUsage({ relation }: DrawnNeed): boolean {
  return relation === 'uses' || relation === 'protects';
}

/** An operator's own objects need it. That every claim needs the control plane would say nothing. */
function controllersNeeded(graph: Graph): DrawnNeed[] {
  return workloadsIn(graph).flatMap((workload) =>
    controllerNeedsOn(graph, workload)
      .filter(({ reason, user }) => reason === 'run-by' && graph.get(user.id)?.role === 'plain')
      .map(({ user, reason, inferred }) => ({ from: user, relation: reason, to: endOf(workload), inferred })),
  );
}

/**
 * What an object in no stack needs in turn, as a shared config needs the Secret that a stack writes. A namespace
 * does not count, because the credentials of a config would tie every stack to one.
 */
function passingThrough(
  graph: Graph,
  needsOfLoose: DrawnNeed[],
  isLoose: (id: string) => boolean,
  topOf: (id: string) => string,
): (id: string) => DrawnNeed['to'][] {
  const needsOf = groupBy(needsOfLoose, ({ from }) => from.id);
  const known = new Map<string, DrawnNeed['to'][]>();
  return (start) => {
    const ends = known.get(start) ?? [];
    if (known.has(start)) return ends;
    known.set(start, ends);
    const reached = new Set([start]);
    for (const id of reached) {
      for (const { to } of needsOf.get(id) ?? []) {
        if (isLoose(to.id)) reached.add(to.id);
        else if (graph.get(topOf(to.id))?.role !== 'namespace') ends.push(to);
      }
    }
    return ends;
  };
}
