import type { Graph } from '@/lib/graph/graph';
import type { Work } from '@/lib/model/work';
import { folding } from './fold';
import { commonTo } from './groups';
import type { Nesting } from './nesting';
import { foldCounts } from './node-fields';
import { cardOf } from './nodes';
import type { Question } from './question';
import { Scene, type SceneNode } from './scene';
import type { View } from './view';

/**
 * Which cards and arrows a view has. Finding them may take a look at every object, but to give them their
 * states and counts costs only as much as is shown, or is being deleted.
 */
export class Drawing {
  /** The card or group of each object that has one. */
  private readonly cards = new Map<string, string>();
  /** For each card, the objects that lie in it but have a card or a group of their own. */
  private readonly takenOut = new Map<string, string[]>();
  private readonly matches: Map<string, number>;

  /** With no `nesting`, a card hides nothing. */
  static *of(graph: Graph, whole: Scene, question: Question, nesting?: Nesting): Work<Drawing> {
    const holdingStuck = [...question.stuck].flatMap(
      (uid) => nearestIn(nesting, uid, (id) => whole.nodes.has(id)) ?? [],
    );
    const scene = yield* folding(whole, question, [
      ...new Set([...holdingStuck.sort(), ...whole.blockingPaths]),
    ]);
    return new Drawing(graph, scene, question, nesting);
  }

  private constructor(
    private readonly graph: Graph,
    private readonly scene: Scene,
    private readonly question: Question,
    private readonly nesting?: Nesting,
  ) {
    for (const { id, members = [id] } of this.scene.nodes.values())
      for (const member of members) this.cards.set(member, id);
    for (const uid of nesting ? this.cards.keys() : []) {
      const holder = nearestIn(nesting, uid, (id) => id !== uid && this.cards.has(id));
      if (holder === undefined || !this.scene.nodes.has(holder)) continue;
      const others = this.takenOut.get(holder);
      if (others) others.push(uid);
      else this.takenOut.set(holder, [uid]);
    }
    this.matches = this.countHidden(question.filter ? (question.scope ?? []).map(({ ref }) => ref.uid) : []);
  }

  /** `states` has to be up to date. */
  toView(states: Nesting): View {
    const deleting = this.countHidden(states.deleting);
    const stuck = this.countHidden([...this.question.stuck].filter((uid) => states.deleting.has(uid)));
    const painted = new Scene();
    for (const node of this.scene.nodes.values()) {
      const { id, members } = node;
      painted.add({
        ...(members ? this.groupNow(node, members, states) : this.cardNow(node)),
        ...foldCounts(members?.length ?? this.sizeOf(id), deleting.get(id) ?? 0),
        ...(stuck.has(id) && { stuck: stuck.get(id) }),
        ...(this.matches.has(id) && { matches: this.matches.get(id) }),
      });
    }
    for (const [id, edge] of this.scene.edges) painted.edges.set(id, edge);
    return painted.toView();
  }

  private cardNow(node: SceneNode): SceneNode {
    const resource = this.graph.get(node.id);
    if (!resource) return node;
    const { isStuck, ...rest } = node;
    return { ...rest, ...cardOf(this.graph, resource, this.question.stuck) };
  }

  private groupNow({ deleting, ...group }: SceneNode, members: string[], states: Nesting): SceneNode {
    const state = commonTo(members.map((uid) => states.stateOf(uid) ?? group.state));
    return { ...group, state: state ?? 'mixed' };
  }

  private sizeOf(id: string): number {
    const { nesting } = this;
    if (!nesting) return 0;
    const stillInside = (this.takenOut.get(id) ?? []).filter((uid) => nesting.lineOf(uid).includes(id));
    return stillInside.reduce((size, uid) => size - 1 - nesting.sizeOf(uid), nesting.sizeOf(id));
  }

  /** How many of these objects each card or group hides. */
  private countHidden(uids: Iterable<string>): Map<string, number> {
    const counts = new Map<string, number>();
    for (const uid of uids) {
      const card = this.cards.get(nearestIn(this.nesting, uid, (id) => this.cards.has(id)) ?? '');
      if (card !== undefined && card !== uid) counts.set(card, (counts.get(card) ?? 0) + 1);
    }
    return counts;
  }
}

function nearestIn(
  nesting: Nesting | undefined,
  uid: string,
  test: (id: string) => boolean,
): string | undefined {
  return nesting ? nesting.nearest(uid, test) : [uid].find(test);
}
