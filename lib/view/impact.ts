import type * as z from 'zod';
import type { End } from '@/lib/graph/edge';
import type { Graph } from '@/lib/graph/graph';
import { endOf } from '@/lib/graph/lookup';
import { prunedBy } from '@/lib/graph/managers';
import { needsOn } from '@/lib/graph/needs';
import { relationsThat } from '@/lib/graph/relations';
import { releaseRecordedBy } from '@/lib/graph/releases';
import type { Resource } from '@/lib/model/resource';
import { each, type Work } from '@/lib/model/work';
import { homesOf, isBookkeeping } from './homes';
import { FIRST_LISTED, type DetailsOptions, type NodeList } from './lists';
import { needsIn } from './needs';
import type { Nesting } from './nesting';
import { nodeOfEnd } from './nodes';
import { allBelow } from './scope';
import type { impactSchema } from './schemas';

export type Impact = z.infer<typeof impactSchema>;

/** Details are asked for every few seconds, and must not hold the server up. */
const MOST_FOLLOWED = 2000;
/** That a kind has a definition is true of nearly everything. */
const WORTH_SAYING = relationsThat(
  ({ isNeed, isUbiquitous, isLoose }) => isNeed && (!isUbiquitous || isLoose),
);

export function* impactOf(graph: Graph, resource: Resource, options: DetailsOptions = {}): Work<Impact> {
  yield* homesOf.catchingUp(graph);
  const homes = homesOf(graph);
  const going = goingWith(graph, resource);
  const above = homes.lineOf(resource.ref.uid).slice(1);
  const usersOf = (uid: string): End[] => {
    const needed = graph.get(uid);
    // A Usage is none the worse for what it protects being gone.
    const needs = needed ? needsOn(graph, needed).filter(({ reason }) => reason !== 'protects') : [];
    return needs.map(({ user }) => user).filter(({ presence }) => presence !== 'missing');
  };
  const neededBy = (uid: string): End[] =>
    needsIn(graph, [...graph.edgesFrom(uid, ...WORTH_SAYING), ...graph.edgesTo(uid, 'writes')]).map(
      ({ to }) => to,
    );
  // An XR that is an end of a Usage stands for all its parts.
  const usersOfBoxes = above.flatMap((box) =>
    graph
      .edgesTo(box, 'uses')
      .map(({ from }) => from)
      .filter(({ id, presence }) => presence !== 'missing' && !homes.lineOf(id).includes(box)),
  );
  const breaks = yield* follow(going, usersOf, usersOfBoxes);
  const needs = yield* follow(going, neededBy);

  const release = releaseRecordedBy(graph, resource);
  const own = homes.topOf(resource.ref.uid);
  const otherStacks = breaks.direct.map((end) => liftedTo(graph, end, homes.topOf(end.id)));
  const listOf = (ends: End[]): NodeList => listed(graph, ends, options);
  const withBoxes = (ends: End[]): string[] => [...new Set(ends.flatMap(({ id }) => homes.lineOf(id)))];
  const hostsOf = (ends: End[]): End[] =>
    ends.map((end) => liftedTo(graph, end, hostOf(graph, homes, end.id)));
  return {
    breaks: withBoxes(breaks.all),
    needs: withBoxes(needs.all),
    usedBy: listOf(otherStacks.filter(({ id }) => id !== own)),
    broken: listOf(hostsOf(breaks.all)),
    needed: listOf(hostsOf(needs.all)),
    ...(release && { installed: listOf(release.objects.map(endOf)) }),
    ...((breaks.isCut || needs.isCut) && { isCut: true }),
  };
}

function goingWith(graph: Graph, top: Resource): Set<string> {
  const going = new Set([top]);
  const tops = new Set([top]);
  for (const one of tops) {
    for (const member of [one, ...allBelow(graph, one)]) {
      going.add(member);
      const applied = member === top ? releaseRecordedBy(graph, member)?.objects : undefined;
      for (const other of applied ?? (member.traits.manager ? prunedBy(graph, member) : [])) tops.add(other);
    }
  }
  return new Set([...going].map(({ ref }) => ref.uid));
}

/** All that is reached from the starts and is not among them, the nearest first. */
function* follow(
  starts: ReadonlySet<string>,
  next: (id: string) => End[],
  alsoDirect: End[] = [],
): Work<{ direct: End[]; all: End[]; isCut: boolean }> {
  const reached = new Map<string, End>();
  const reach = (ends: End[]): void => {
    const fresh = ends.filter(({ id }) => !starts.has(id) && !reached.has(id));
    for (const end of fresh.slice(0, MOST_FOLLOWED + 1 - reached.size)) reached.set(end.id, end);
  };
  yield* each([...starts].slice(0, MOST_FOLLOWED), (id) => reach(next(id)));
  reach(alsoDirect);
  const direct = [...reached.values()];
  yield* each(reached.keys(), (id) => {
    if (reached.size <= MOST_FOLLOWED) reach(next(id));
  });
  return { direct, all: [...reached.values()], isCut: Math.max(starts.size, reached.size) > MOST_FOLLOWED };
}

/** Bookkeeping is listed as what it belongs to. */
function hostOf(graph: Graph, homes: Nesting, id: string): string {
  const isHost = (uid: string): boolean => {
    const resource = graph.get(uid);
    return !resource || !isBookkeeping(graph, resource);
  };
  return homes.lineOf(id).find(isHost) ?? id;
}

function liftedTo(graph: Graph, end: End, uid: string): End {
  const holder = graph.get(uid);
  return holder ? endOf(holder) : end;
}

function listed(graph: Graph, ends: End[], { stuck, limit = FIRST_LISTED }: DetailsOptions): NodeList {
  const distinct = [...new Map(ends.map((end) => [end.id, end])).values()];
  return {
    nodes: distinct.slice(0, limit).map((end) => nodeOfEnd(graph, end, stuck)),
    total: distinct.length,
  };
}
