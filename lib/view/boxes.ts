import type { End } from '@/lib/graph/edge';
import type { Graph } from '@/lib/graph/graph';
import { isBookkeeping, mayBeBox } from './homes';
import { byWeight, type DrawnNeed } from './needs';
import type { Nesting } from './nesting';
import { cardOf, nodeOfEnd } from './nodes';
import type { Question } from './question';
import { Scene } from './scene';
import { each, type Work } from '@/lib/model/work';

/** What a lens decides about its boxes. */
export interface Contents {
  /** Whether an object gets a card in an open box. One that another card made, and no box, is not `direct`. */
  shows: (uid: string, isDirect: boolean) => boolean;
  opensUnasked: (uid: string) => boolean;
}

/** A need, and the cards that stand for its ends. */
export interface Arrow {
  need: DrawnNeed;
  from: string;
  to: string;
}

/** Draws objects inside the boxes that they lie in. What has no card is stood for by the nearest thing above it. */
export class Boxes {
  readonly scene = new Scene();
  /** The focus and the selection have a card, whatever they are. */
  private readonly singledOut: ReadonlySet<string | undefined>;
  private readonly aboveSingledOut: ReadonlySet<string>;

  constructor(
    private readonly graph: Graph,
    private readonly homes: Nesting,
    private readonly question: Question,
    private readonly contents: Contents,
  ) {
    const singledOut = [question.focus, question.selected].filter((id) => id !== undefined);
    this.singledOut = new Set(singledOut);
    this.aboveSingledOut = new Set(singledOut.flatMap((id) => homes.lineOf(id).slice(1)));
  }

  /** Adds an object that lies in nothing, with what is to be seen of its parts. */
  addTop(uid: string): void {
    if (this.scene.nodes.has(uid)) return;
    if (this.hasCard(uid, true)) this.add(uid);
    for (const beside of this.isBox(uid) ? [] : this.cardsBelow(uid, false)) this.add(beside);
  }

  /** The id of the card that stands for an end, if any does. An absent end gets a card of its own. */
  cardFor(end: End): string | undefined {
    if (end.presence !== 'present') return this.scene.add(nodeOfEnd(this.graph, end));
    return this.homes.nearest(end.id, (id) => this.scene.nodes.has(id));
  }

  /** The card and the boxes around it, nearest first. */
  boxesAround(card: string): string[] {
    const parent = this.scene.nodes.get(card)?.parent;
    return parent === undefined ? [card] : [card, ...this.boxesAround(parent)];
  }

  /** Draws needs between these cards. Those that were lifted to the same two cards become one arrow. */
  *link(needs: Iterable<Arrow>): Work {
    const arrows = new Map<string, Arrow & { count: number }>();
    yield* each(needs, ({ need, from, to }) => {
      if (from === to) return;
      const key = `${from} ${to} ${from === need.from.id && to === need.to.id ? need.relation : ''}`;
      const arrow = arrows.get(key) ?? { need, from, to, count: 0 };
      arrows.set(key, arrow);
      arrow.count += 1;
      if (arrow.need !== need && byWeight(need, arrow.need) < 0) arrow.need = need;
    });
    yield* each(arrows.values(), ({ need, from, to, count }) => {
      // That a part and its own box go together is shown by the box.
      if (this.boxesAround(from).includes(to) || this.boxesAround(to).includes(from)) return;
      this.scene.addEdge({ from, relation: need.relation, to, inferred: need.inferred, count, need });
    });
  }

  private add(uid: string, parent?: string, isOnlyPart = false): void {
    const resource = this.graph.get(uid);
    if (!resource || this.scene.nodes.has(uid)) return;
    const node = { ...cardOf(this.graph, resource), ...(parent && { parent }) };
    this.scene.add(node);
    const parts = this.isBox(uid) ? this.cardsBelow(uid, true) : [];
    if (parts.length === 0) return;
    node.box = this.isOpen(uid, isOnlyPart) ? 'open' : 'closed';
    if (node.box === 'open') for (const part of parts) this.add(part, uid, parts.length === 1);
  }

  /** A claim holds nothing but its XR, so both open at once. */
  private isOpen(uid: string, isOnlyPart: boolean): boolean {
    const { expand, collapse } = this.question;
    if (collapse?.includes(uid)) return false;
    return (
      isOnlyPart ||
      !!expand?.includes(uid) ||
      this.aboveSingledOut.has(uid) ||
      this.contents.opensUnasked(uid)
    );
  }

  private isBox(uid: string): boolean {
    const resource = this.graph.get(uid);
    return resource !== undefined && mayBeBox(this.graph, resource);
  }

  private cardsBelow(uid: string, isDirect: boolean): string[] {
    return this.homes.partsOf(uid).flatMap((part) => {
      const own = this.hasCard(part, isDirect) ? [part] : [];
      return this.isBox(part) || this.homes.sizeOf(part) === 0
        ? own
        : [...own, ...this.cardsBelow(part, false)];
    });
  }

  private hasCard(uid: string, isDirect: boolean): boolean {
    if (this.singledOut.has(uid) || (this.aboveSingledOut.has(uid) && this.isBox(uid))) return true;
    if (!this.contents.shows(uid, isDirect)) return false;
    const resource = this.graph.get(uid);
    const isLone = this.homes.holderOf(uid) === undefined;
    return !!resource && (isLone || this.question.stuck.has(uid) || !isBookkeeping(this.graph, resource));
  }
}
