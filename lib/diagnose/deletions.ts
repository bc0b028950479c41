import type { End } from '@/lib/graph/edge';
import { ownersOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { blockingUsagesOf, mayHaveUnseenUsage } from '@/lib/graph/guards';
import { selection } from '@/lib/graph/kept-current';
import { objectsFrom, objectsTo } from '@/lib/graph/neighbours';
import {
  hasRefusedDelete,
  isDeletingInForeground,
  isPaused,
  isTerminating,
  type Resource,
} from '@/lib/model/resource';
import type { Absence } from './evidence/absence';
import { latest } from './evidence/timing';
import { below, contentOf } from './scope';

/** In a healthy cluster this is next to nothing, so the rest need not be looked at. */
export const mayBeUnderWay = selection((resource, graph) => {
  const mayLetGo = ({ id }: End): boolean => {
    const keeper = graph.get(id);
    return !keeper || isTerminating(keeper);
  };
  return isTerminating(resource) || hasRefusedDelete(resource) || keepersOf(graph, resource).some(mayLetGo);
});

/** Its owners, or the claim that stands in for one. */
function keepersOf(graph: Graph, resource: Resource): End[] {
  if (resource.metadata.ownerReferences?.length) return ownersOf(graph, resource);
  if (resource.role !== 'composite') return [];
  return graph.edgesTo(resource.ref.uid, 'claims').map(({ from }) => from);
}

/** Which objects are on their way out. A `deletionTimestamp` shows only those whose DELETE was accepted. */
export class Deletions {
  /** Terminating, or due. */
  readonly underWay = new Set<Resource>();
  private readonly going: Set<Resource>;

  constructor(
    private readonly graph: Graph,
    private readonly absence: Absence,
  ) {
    for (const resource of mayBeUnderWay(graph)) {
      if (isTerminating(resource) || this.isRefused(resource) || this.isCollectable(resource)) {
        this.underWay.add(resource);
      }
      if (!isTerminating(resource)) continue;
      for (const swept of contentOf(graph, resource)) this.underWay.add(swept);
    }
    this.going = new Set(this.underWay);
    for (const resource of this.going) {
      for (const child of below(graph, resource)) {
        if (!this.going.has(child) && this.followsItsOwners(child)) this.going.add(child);
      }
    }
  }

  /** Still live, though its DELETE was sent or should have been. */
  isDue(resource: Resource): boolean {
    return this.underWay.has(resource) && !isTerminating(resource);
  }

  /** Under way, or bound to follow something that is. */
  isGoing(resource: Resource): boolean {
    return this.going.has(resource);
  }

  /** The last time on record that bears on when it became due. The real one can only be later. */
  dueSince(resource: Resource): string | undefined {
    const { graph } = this;
    const sweepers = [
      ...objectsTo(graph, resource, 'contains'),
      ...objectsFrom(graph, resource, 'defined-by'),
    ];
    const keepers = this.keepersOf(resource).map(({ id, ref }) => {
      return graph.get(id)?.metadata.deletionTimestamp ?? graph.find(ref)?.metadata.creationTimestamp;
    });
    const deletions = sweepers.map(({ metadata }) => metadata.deletionTimestamp);
    return latest([resource.metadata.creationTimestamp, ...keepers, ...deletions]);
  }

  /** The mark of a refusal is never cleared, so it counts only while a Usage is still there. */
  isRefused(resource: Resource): boolean {
    if (isTerminating(resource) || !hasRefusedDelete(resource)) return false;
    return blockingUsagesOf(this.graph, resource).length > 0 || mayHaveUnseenUsage(this.graph, resource);
  }

  keepersOf(resource: Resource): End[] {
    return keepersOf(this.graph, resource);
  }

  /** It had owners, and each is gone or is waiting for it to go. */
  isCollectable(resource: Resource): boolean {
    const keepers = this.keepersOf(resource);
    return keepers.length > 0 && keepers.every((keeper) => this.hasLetGo(keeper));
  }

  hasLetGo(keeper: End): boolean {
    const present = this.graph.get(keeper.id);
    if (!present) return this.absence.of(keeper) !== undefined;
    const isDeletingItsComposite = present.role === 'claim' && isTerminating(present) && !isPaused(present);
    return isDeletingInForeground(present) || isDeletingItsComposite;
  }

  private followsItsOwners(resource: Resource): boolean {
    const keepers = this.keepersOf(resource);
    return (
      keepers.length > 0 &&
      keepers.every((keeper) => {
        const present = this.graph.get(keeper.id);
        return present ? this.going.has(present) : this.hasLetGo(keeper);
      })
    );
  }
}
