import { hasInvalidOwner, orphansDependents } from '@/lib/graph/collector';
import type { Edge, End } from '@/lib/graph/edge';
import { isLeftover, ownersOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { managersOf, prunedBy } from '@/lib/graph/managers';
import type { Need } from '@/lib/graph/need';
import { needsAmong } from '@/lib/graph/needs';
import type { Relation } from '@/lib/graph/relations';
import { groupBy } from '@/lib/model/group-by';
import { managerKindOf } from '@/lib/model/manager';
import { typeKey } from '@/lib/model/ref';
import { destroysExternalResource, isDeletingInForeground, type Resource } from '@/lib/model/resource';
import { atOnce, each, type Work } from '@/lib/model/work';
import { planKnowledgeOf } from './knowledge';

/**
 * The seeds and all that goes with them. It keeps the edges that it meets on the way, because asking the graph
 * about every member is slow, and most checks concern only a few.
 */
export class Reach {
  readonly members: Resource[] = [];
  readonly usages: Resource[] = [];
  readonly managers: Resource[] = [];
  /** The edges to what a member composes, claims or binds, and that could not be read. */
  readonly unseenParts: Edge[] = [];
  /** Everything that needs a member, in the plan or not. */
  readonly needs: Need[] = [];
  private outside?: readonly Need[];
  private typed?: ReadonlyMap<string, readonly Resource[]>;
  private visited = 0;
  /** What a member owns or composes, and was not taken along when that member was met. */
  private readonly passedOver: Edge[] = [];
  private readonly orphaning = new Set<string>();
  private readonly places = new Map<string, number>();
  private readonly incoming: Partial<Record<Relation, Edge[]>> = {};

  constructor(
    private readonly graph: Graph,
    seeds: readonly Resource[],
  ) {
    this.include(seeds);
  }

  /** Of a teardown under way. `goneUids` are its objects that have already left, and `orphaningUids` those that orphan. */
  static *ofRest(
    graph: Graph,
    remaining: readonly Resource[],
    goneUids: readonly string[],
    orphaningUids: readonly string[],
  ): Work<Reach> {
    const reach = new Reach(graph, []);
    for (const uid of orphaningUids) reach.orphaning.add(uid);
    reach.addAll(remaining);
    yield* each(goneUids, (uid) =>
      reach.addAll(graph.all(by.owner(uid)).filter((one) => reach.losesAllOwners(one))),
    );
    yield* reach.visitingNewMembers();
    return reach;
  }

  /** Adds more seeds, at a cost that grows only with what they bring. Returns that. */
  include(seeds: readonly Resource[]): { members: Resource[]; needs: Need[] } {
    const [firstMember, firstNeed] = [this.visited, this.needs.length];
    this.addAll(seeds);
    atOnce(this.visitingNewMembers());
    return { members: this.members.slice(firstMember), needs: this.needs.slice(firstNeed) };
  }

  /** The needs whose user is not a member. */
  get needsFromOutside(): readonly Need[] {
    return (this.outside ??= this.needs.filter(({ user }) => !this.has(user.id)));
  }

  /** The members by `typeKey`, for a check that concerns only some kinds. */
  get byType(): ReadonlyMap<string, readonly Resource[]> {
    return (this.typed ??= groupBy(this.members, ({ ref }) => typeKey(ref)));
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

  /** Whether a member has to be deleted with the policy Orphan. */
  orphans(member: Resource): boolean {
    return this.orphaning.has(member.ref.uid) || orphansDependents(member);
  }

  /** The edges from a member to what it owns or composes, and that stays. */
  sparedDependents(): Edge[] {
    return this.passedOver.filter(({ to }) => !this.has(to.id));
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

  private *visitingNewMembers(): Work {
    while (this.visited < this.members.length) {
      const unvisited = this.members.slice(this.visited);
      this.visited = this.members.length;
      yield* each(unvisited, (member) => this.visit(member));
    }
    this.outside = this.typed = undefined;
  }

  private visit(member: Resource): void {
    const outgoing = this.graph.edgesFrom(member.ref.uid);
    const incoming = this.graph.edgesTo(member.ref.uid);
    if (incoming.some(({ relation }) => relation === 'manages') && this.isOrphanedByUninstall(member))
      this.orphaning.add(member.ref.uid);
    for (const edge of outgoing) {
      const staysAnyway =
        edge.relation === 'composes' && edge.to.presence === 'unknown' && this.orphans(member);
      if (leadsToUnseenPart(edge) && !staysAnyway) this.unseenParts.push(edge);
    }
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
    for (const edge of outgoing) {
      const { relation, to, via } = edge;
      // Crossplane makes a user the owner of its Usage, so one that it has not reached yet counts too.
      if (via) this.addIf(via, (usage) => this.losesAllOwners(usage));
      if (relation !== 'owns' && relation !== 'composes') continue;
      this.addIf(
        to,
        (dependent) => !this.orphans(member) && isOwned(dependent) && this.losesAllOwners(dependent),
      );
      if (to.presence === 'present' && !this.has(to.id)) this.passedOver.push(edge);
    }
  }

  private isOrphanedByUninstall(member: Resource): boolean {
    return managersOf(this.graph, member).some(
      (manager) => this.has(manager.ref.uid) && manager.traits.manager?.orphansWhatItPrunes?.(manager),
    );
  }

  /** What nothing has collected: records that still hold the object, and lost parts of its stack. */
  private addLeftovers(member: Resource, incoming: readonly Edge[]): void {
    const { graph } = this;
    for (const { relation, from } of incoming) {
      const isHolder = relation === 'protects' || relation === 'configured-by';
      if (isHolder) this.addIf(from, (holder) => isRecordOfUse(holder) && isLeftover(graph, holder));
    }
    // A claim does not own its XR, so it deletes that whatever its own policy is.
    if (this.orphans(member) && member.role !== 'claim') return;
    for (const { lostParts } of planKnowledgeOf(graph))
      if (lostParts) this.addAll(lostParts.of(graph, member));
  }

  private add(resource: Resource): void {
    this.places.set(resource.ref.uid, this.members.length);
    this.members.push(resource);
    if (resource.role === 'usage') this.usages.push(resource);
    if (managerKindOf(resource)) this.managers.push(resource);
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
    if (hasInvalidOwner(this.graph, resource)) return false;
    const owners = resource.metadata.ownerReferences ?? [];
    if (owners.some(({ uid }) => this.orphaning.has(uid))) return false;
    // The common case, which shows without a look at its edges.
    if (owners.every(({ uid }) => this.goesWithoutOrphaning(uid))) return true;
    return ownersOf(this.graph, resource).every(
      ({ id, presence }) => presence === 'missing' || this.goesWithoutOrphaning(id),
    );
  }

  private goesWithoutOrphaning(uid: string): boolean {
    const owner = this.graph.get(uid);
    return owner !== undefined && (this.has(uid) || isDeletingInForeground(owner)) && !this.orphans(owner);
  }
}

/** Being on an XR's list is not enough, except for a manifest, which has no UID and so no owner references. */
function isOwned({ metadata }: Resource): boolean {
  return metadata.uid === undefined || Boolean(metadata.ownerReferences?.length);
}

/** Of a volume or a snapshot's content: its provisioner destroys it once what is bound to it is gone. */
export function isReclaimed(bound: Resource): boolean {
  return destroysExternalResource(bound);
}

function leadsToUnseenPart({ relation, to }: Edge): boolean {
  return (
    (relation === 'composes' || relation === 'claims' || relation === 'binds') && to.presence === 'unknown'
  );
}

function isRecordOfUse({ role }: Resource): boolean {
  return role === 'usage' || role === 'config-usage';
}
