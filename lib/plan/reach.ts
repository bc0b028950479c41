import type { Edge, End, Relation } from '@/lib/graph/edge';
import { isLeftover, ownersOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { prunedBy } from '@/lib/graph/managers';
import { managerKindOf } from '@/lib/model/managers';
import type { Resource } from '@/lib/model/resource';
import { lostPartsOf } from './lost-parts';
import { needsAmong, type Need } from './needs';

/**
 * The seeds and all that goes with them. It keeps the edges that it meets on the way, because asking the graph
 * about every member is slow, and most checks concern only a few.
 */
export class Reach {
  readonly members: Resource[] = [];
  readonly usages: readonly Resource[];
  readonly managers: readonly Resource[];
  /** The edges to what a member composes, claims or binds, and that could not be read. */
  readonly unseenParts: Edge[] = [];
  /** Everything that needs a member, in the plan or not. */
  readonly needs: Need[] = [];
  /** Those of them whose user is not a member. */
  readonly needsFromOutside: readonly Need[];
  private readonly places = new Map<string, number>();
  private readonly incoming: Partial<Record<Relation, Edge[]>> = {};

  /** `goneUids` are objects of the same teardown that have already left. */
  constructor(
    private readonly graph: Graph,
    seeds: readonly Resource[],
    goneUids: readonly string[] = [],
  ) {
    this.addAll(seeds);
    for (const uid of goneUids)
      this.addAll(graph.all(by.owner(uid)).filter((one) => this.losesAllOwners(one)));
    // An array's iterator also visits what is added on the way.
    for (const member of this.members) this.visit(member);
    this.needsFromOutside = this.needs.filter(({ user }) => !this.has(user.id));
    this.usages = this.members.filter(({ role }) => role === 'usage');
    this.managers = this.members.filter(managerKindOf);
  }

  has(uid: string): boolean {
    return this.places.has(uid);
  }

  get(uid: string): Resource | undefined {
    return this.pick(this.members, uid);
  }

  /** A member's entry in a list that has one for each, in their order. */
  pick<Entry>(entries: readonly Entry[], uid: string): Entry | undefined {
    const place = this.places.get(uid);
    return place === undefined ? undefined : entries[place];
  }

  /** The edges that end at a member. */
  edgesTo(relation: Relation): readonly Edge[] {
    return this.incoming[relation] ?? [];
  }

  /** The members that something, in the plan or not, manages or protects. */
  membersUnder(relation: 'manages' | 'protects'): Resource[] {
    const uids = new Set(this.edgesTo(relation).map(({ to }) => to.id));
    return [...uids].flatMap((uid) => this.get(uid) ?? []);
  }

  private visit(member: Resource): void {
    const outgoing = this.graph.edgesFrom(member.ref.uid);
    const incoming = this.graph.edgesTo(member.ref.uid);
    for (const edge of outgoing) if (leadsToUnseenPart(edge)) this.unseenParts.push(edge);
    for (const edge of incoming) (this.incoming[edge.relation] ??= []).push(edge);
    for (const need of needsAmong(this.graph, member, incoming, outgoing)) this.needs.push(need);
    this.addWhatItTakes(member, outgoing);
    this.addLeftovers(member, incoming);
  }

  private addWhatItTakes(member: Resource, outgoing: readonly Edge[]): void {
    for (const { relation, to } of outgoing) {
      if (relation === 'claims' || relation === 'contains') this.addIf(to, () => true);
      if (relation === 'binds') this.addIf(to, isReclaimed);
    }
    if (outgoing.some(({ relation }) => relation === 'manages')) this.addAll(prunedBy(this.graph, member));
    for (const { relation, to, via } of outgoing) {
      // Crossplane makes a user the owner of its Usage, so one that it has not reached yet counts too.
      const isDependent = relation === 'owns' || relation === 'composes' || relation === 'uses';
      if (isDependent) this.addIf(via ?? to, (dependent) => this.losesAllOwners(dependent));
    }
  }

  /** What nothing has collected: records that still hold the object, and lost parts of its stack. */
  private addLeftovers(member: Resource, incoming: readonly Edge[]): void {
    const { graph } = this;
    for (const { relation, from } of incoming) {
      const isHolder = relation === 'protects' || relation === 'configured-by';
      if (isHolder) this.addIf(from, (holder) => isRecordOfUse(holder) && isLeftover(graph, holder));
    }
    this.addAll(lostPartsOf(graph, member));
  }

  private add(resource: Resource): void {
    this.places.set(resource.ref.uid, this.members.length);
    this.members.push(resource);
  }

  private addAll(resources: readonly Resource[]): void {
    for (const resource of resources) if (!this.has(resource.ref.uid)) this.add(resource);
  }

  private addIf({ id }: End, goesToo: (resource: Resource) => boolean): void {
    // Most of what is met is in the reach already, above all when a run checks for drift.
    const outsider = this.has(id) ? undefined : this.graph.get(id);
    if (outsider && goesToo(outsider)) this.add(outsider);
  }

  /** An unread owner counts as alive. */
  private losesAllOwners(resource: Resource): boolean {
    // The common case, which shows without a look at its edges.
    if (resource.metadata.ownerReferences?.every(({ uid }) => this.has(uid))) return true;
    return ownersOf(this.graph, resource).every(({ id, presence }) => presence === 'missing' || this.has(id));
  }
}

/** A volume that its provisioner destroys once its claim is gone. */
export function isReclaimed({ spec }: Resource): boolean {
  return spec?.persistentVolumeReclaimPolicy === 'Delete';
}

function leadsToUnseenPart({ relation, to }: Edge): boolean {
  return (
    (relation === 'composes' || relation === 'claims' || relation === 'binds') && to.presence === 'unknown'
  );
}

function isRecordOfUse({ role }: Resource): boolean {
  return role === 'usage' || role === 'config-usage';
}
