import type { Edge, End } from '@/lib/graph/edge';
import { Graph, type Changes } from '@/lib/graph/graph';
import { absentId } from '@/lib/graph/lookup';
import { PARENTAL, relationsThat, type Relation } from '@/lib/graph/relations';
import type { ExactRef, Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { VisibleCatalog } from './visible-catalog';
import type { Redactor } from './redactor';

/** A hidden object shows, without its name, only where it blocks a visible one or would make it again. */
const BLOCKING = relationsThat(({ enforcedBy }) => enforcedBy === 'webhook');

/**
 * A filtered view of a graph, which copies nothing. Its own base is empty, so a method that is added to Graph
 * and not overridden here shows too little, never too much.
 */
export class VisibleGraph extends Graph {
  private readonly redacted = new WeakMap<Resource, Resource>();
  private readonly isHidden = new WeakMap<Ref, boolean>();

  constructor(
    private readonly whole: Graph,
    readonly redact: Redactor,
  ) {
    super(whole.ecosystems, new VisibleCatalog(whole, redact));
  }

  override get size(): number {
    let size = 0;
    for (const { ref } of this.whole.resources()) if (!this.hides(ref)) size += 1;
    return size;
  }

  override get version(): number {
    return this.whole.version;
  }

  override *resources(): Iterable<Resource> {
    for (const resource of this.whole.resources()) if (!this.hides(resource.ref)) yield this.show(resource);
  }

  override get(uid: string): Resource | undefined {
    const resource = this.whole.get(uid);
    return resource && !this.hides(resource.ref) ? this.show(resource) : undefined;
  }

  override isGone(ref: ExactRef): boolean {
    return !this.hides(ref) && !this.get(ref.uid) && this.whole.isGone(ref);
  }

  override all(indexKey: string): Resource[] {
    return this.whole.all(indexKey).flatMap(({ ref }) => this.get(ref.uid) ?? []);
  }

  override edgesFrom(id: string, ...relations: Relation[]): Edge[] {
    return this.showEdges(this.whole.edgesFrom(id, ...relations), 'from', 'to');
  }

  override edgesTo(id: string, ...relations: Relation[]): Edge[] {
    return this.showEdges(this.whole.edgesTo(id, ...relations), 'to', 'from');
  }

  override versionOf(...relations: Relation[]): number {
    return this.whole.versionOf(...relations);
  }

  /** Hidden objects are among them, and look as if they were gone. */
  override changesSince(mark?: number): Changes {
    return this.whole.changesSince(mark);
  }

  /** Remembered, because a view asks it of every object, several times. */
  private hides(ref: Ref): boolean {
    const known = this.isHidden.get(ref);
    if (known !== undefined) return known;
    const isHidden = this.redact.hides(ref);
    this.isHidden.set(ref, isHidden);
    return isHidden;
  }

  private show(resource: Resource): Resource {
    const known = this.redacted.get(resource);
    if (known) return known;
    const redacted = this.redact.value(resource, resource.ref.namespace);
    this.redacted.set(resource, redacted);
    return redacted;
  }

  private showEdges(edges: Edge[], near: 'from' | 'to', far: 'from' | 'to'): Edge[] {
    const visible: Edge[] = [];
    // Hidden objects of one kind become one, so that their number does not show.
    const nameless = new Map<string, Edge>();
    for (const edge of edges) {
      const { relation, via } = edge;
      if (this.hides(edge[near].ref)) continue;
      const shown = via ? { ...edge, via: this.showEnd(via, edge[near]) } : edge;
      if (!this.hides(edge[far].ref)) visible.push(shown);
      else if (BLOCKING.includes(relation) || (far === 'from' && PARENTAL.includes(relation))) {
        const end = this.showEnd(edge[far], edge[near]);
        nameless.set(`${relation} ${end.id} ${shown.via?.id ?? ''}`, { ...shown, [far]: end });
      }
    }
    return [...visible, ...nameless.values()];
  }

  private showEnd(end: End, neighbour: End): End {
    if (!this.hides(end.ref)) return end;
    const { namespace } = end.ref;
    const ref = {
      ...this.redact.ref(end.ref),
      ...(namespace === neighbour.ref.namespace && { namespace }),
    };
    return { id: absentId(ref), ref, presence: 'unknown' };
  }
}
