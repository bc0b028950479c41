import type { Edge, End, Relation } from '@/lib/graph/edge';
import { isLeftover, ownersOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { prunedBy } from '@/lib/graph/managers';
import type { Resource } from '@/lib/model/resource';
import { labelledPartsOf } from './labelled-parts';

/** All that would go. Most checks concern a few members, and find those here without asking about each. */
export class Reach {
  readonly members: readonly Resource[];
  private readonly outgoing: Edge[] = [];
  private readonly incoming: Edge[] = [];

  constructor(
    graph: Graph,
    readonly byUid: ReadonlyMap<string, Resource>,
  ) {
    this.members = [...byUid.values()];
    for (const uid of byUid.keys()) {
      for (const edge of graph.edgesFrom(uid)) this.outgoing.push(edge);
      for (const edge of graph.edgesTo(uid)) this.incoming.push(edge);
    }
  }

  has(uid: string): boolean {
    return this.byUid.has(uid);
  }

  get(uid: string): Resource | undefined {
    return this.byUid.get(uid);
  }

  /** The edges that start at a member. */
  edgesFrom(...relations: Relation[]): Edge[] {
    return this.outgoing.filter(({ relation }) => relations.includes(relation));
  }

  /** The edges that end at a member. */
  edgesTo(relation: Relation): Edge[] {
    return this.incoming.filter((edge) => edge.relation === relation);
  }

  /** The members that something, in the plan or not, manages or protects. */
  membersUnder(relation: 'manages' | 'protects'): Resource[] {
    const uids = new Set(this.edgesTo(relation).map(({ to }) => to.id));
    return [...uids].flatMap((uid) => this.get(uid) ?? []);
  }
}

/** The seeds and all that goes with them. `goneUids` are objects of the same teardown that have already left. */
export function reachOf(graph: Graph, seeds: readonly Resource[], goneUids: readonly string[] = []): Reach {
  const reach = new Map(seeds.map((seed) => [seed.ref.uid, seed]));
  const add = (resource: Resource): void => void reach.set(resource.ref.uid, resource);
  // An unread owner counts as alive.
  const losesAllOwners = (resource: Resource): boolean =>
    ownersOf(graph, resource).every((owner) => owner.presence === 'missing' || reach.has(owner.id));
  // Most of what is met is in the reach already, above all when a run checks for drift.
  const outsider = ({ id }: End): Resource | undefined => (reach.has(id) ? undefined : graph.get(id));

  for (const uid of goneUids) graph.all(by.owner(uid)).filter(losesAllOwners).forEach(add);
  // A Map's iterator also visits what is added on the way.
  for (const member of reach.values()) {
    const { uid } = member.ref;
    for (const { relation, to } of graph.edgesFrom(uid, 'claims', 'contains', 'binds')) {
      const taken = outsider(to);
      if (taken && (relation !== 'binds' || isReclaimed(taken))) add(taken);
    }
    prunedBy(graph, member).forEach(add);
    // Crossplane makes a user the owner of its Usage, so one that it has not reached yet counts too.
    for (const { to, via } of graph.edgesFrom(uid, 'owns', 'composes', 'uses')) {
      const dependent = outsider(via ?? to);
      if (dependent && losesAllOwners(dependent)) add(dependent);
    }
    // What nothing has collected: records that still hold the object, and lost parts of its stack.
    for (const { from } of graph.edgesTo(uid, 'protects', 'configured-by')) {
      const holder = outsider(from);
      if (holder && isRecordOfUse(holder) && isLeftover(graph, holder)) add(holder);
    }
    for (const part of labelledPartsOf(graph, member)) if (isLeftover(graph, part)) add(part);
  }
  return new Reach(graph, reach);
}

/** A volume that its provisioner destroys once its claim is gone. */
export function isReclaimed({ spec }: Resource): boolean {
  return spec?.persistentVolumeReclaimPolicy === 'Delete';
}

function isRecordOfUse({ role }: Resource): boolean {
  return role === 'usage' || role === 'config-usage';
}
