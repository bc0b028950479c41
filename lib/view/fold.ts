import { digest } from '@/lib/model/digest';
import { groupBy } from '@/lib/model/group-by';
import { atOnce, grouped, type Work } from '@/lib/model/work';
import { mergeGroups, openGroup, PAGE_SIZE, type Groups } from './groups';
import { byKindAndName, namespaceOf, rankOfFamily } from './node-fields';
import type { Scene, SceneNode } from './scene';
import type { ViewQuery } from './view';

/** A view has no more nodes than this outside its boxes, besides those that are kept out of their groups. */
export const MOST_NODES = 120;
const COMFORTABLE_NODES = 48;
/** A whole cluster may be stuck. The groups then say how many more are. */
const MOST_PINNED = 120;

interface Rule {
  /** The rule folds until the scene, and each box in it, has this few nodes. */
  until: number;
  smallestGroup: number;
  keyOf: (scene: Scene) => (node: SceneNode) => string;
  /** For keys that are too long for a URL. */
  shorten?: (key: string) => string;
}

/** From the fold that hides least to the one that hides most. None looks at state, which changes too often. */
const RULES: Rule[] = [
  { until: COMFORTABLE_NODES, smallestGroup: 5, keyOf: byKindAndNeighbours, shorten: digest },
  { until: MOST_NODES, smallestGroup: 2, keyOf: () => byKindAndNamespace },
  { until: MOST_NODES, smallestGroup: 2, keyOf: () => (node) => node.kind },
  { until: MOST_NODES, smallestGroup: 2, keyOf: () => () => 'rest' },
];

/**
 * Makes a scene small enough to draw. Every object stays in it, alone or in a group. The focus, the selection, open
 * boxes and what is `urgent` stay alone, but count as if they were folded, so that they move nothing else.
 */
export function fold(whole: Scene, query?: ViewQuery, urgent?: readonly string[]): Scene {
  return atOnce(folding(whole, query, urgent));
}

export function* folding(whole: Scene, query: ViewQuery = {}, urgent: readonly string[] = []): Work<Scene> {
  const { focus, selected, expand = [] } = query;
  const pinned = new Set([focus, selected, ...urgent.slice(0, MOST_PINNED)]);
  const letOut = new Set<string>();
  let scene = whole;
  for (const rule of RULES) {
    const foldable = [...scene.nodes.values()].filter(({ id }) => !letOut.has(id));
    const crowded = [...groupBy(foldable, ({ parent }) => parent)].filter(
      ([, all]) => all.length > rule.until,
    );
    if (crowded.length === 0) continue;
    const keyOf = rule.keyOf(scene);
    const groups: Groups = new Map();
    for (const [box, nodes] of crowded) {
      for (const [key, members] of chooseFolds(nodes, yield* grouped(nodes, keyOf), rule)) {
        const isAlone = (node: SceneNode): boolean => pinned.has(node.id) || node.box === 'open';
        const groupId = `group:${box ? `${box}:` : ''}${rule.shorten?.(key) ?? key}`;
        const { id, folded, opened } = openGroup(groupId, members, expand);
        for (const node of [...opened, ...folded.filter(isAlone)]) letOut.add(node.id);
        const hidden = folded.filter((node) => !isAlone(node));
        if (hidden.length > 1) groups.set(id, hidden);
      }
    }
    scene = yield* mergeGroups(scene, groups);
  }
  return scene;
}

/**
 * Each node too many folds two, the newest first, so a large crowd folds whole but no newcomer folds a crowd.
 * Packages and empty namespaces fold before any stack does.
 */
function chooseFolds(nodes: SceneNode[], byKey: Groups, rule: Rule): Groups {
  const magnitudeOf = ({ length }: SceneNode[]): number => Math.floor(Math.log10(length));
  const alike = [...byKey]
    .filter(([, members]) => members.length >= rule.smallestGroup)
    .sort(
      ([keyA, a], [keyB, b]) =>
        rankOfFamily(b[0]) - rankOfFamily(a[0]) ||
        Number(!!a[0]?.box) - Number(!!b[0]?.box) ||
        magnitudeOf(b) - magnitudeOf(a) ||
        (keyA < keyB ? -1 : 1),
    );
  const folds: Groups = new Map();
  let left = nodes.length;
  for (const [key, members] of alike) {
    // A fold that would leave next to nothing to look at leaves a page.
    const leavesPage = rule.until === MOST_NODES || members[0]?.family === 'stack';
    const size = Math.min(members.length, 2 * (left - rule.until), left - (leavesPage ? PAGE_SIZE : 0));
    if (size < 2) break;
    folds.set(key, size === members.length ? members : members.sort(oldestFirst).slice(-size));
    left -= size - 1;
  }
  return folds;
}

function oldestFirst(a: SceneNode, b: SceneNode): number {
  const [first = '', second = ''] = [a.createdAt, b.createdAt];
  return Number(first > second) - Number(first < second) || byKindAndName(a, b);
}

/** Such nodes are interchangeable in the drawing, so folding them hides nothing but their names. */
function byKindAndNeighbours(scene: Scene): (node: SceneNode) => string {
  const outgoing = groupBy(scene.edges.values(), (edge) => edge.from);
  const incoming = groupBy(scene.edges.values(), (edge) => edge.to);
  return (node) => {
    const { id, kind, parent } = node;
    // A neighbour in another box counts as that box, so that opening it changes no group.
    const outermost = (other: string): string => {
      const box = scene.nodes.get(other)?.parent;
      return box === undefined || box === parent ? other : outermost(box);
    };
    const neighbours = new Set([
      ...(outgoing.get(id) ?? []).map((edge) => `${edge.relation}>${outermost(edge.to)}`),
      ...(incoming.get(id) ?? []).map((edge) => `${edge.relation}<${outermost(edge.from)}`),
    ]);
    return [kind, namespaceOf(node), node.box && 'box', ...[...neighbours].sort()].join();
  };
}

/** A namespace is usually a team. What has none is left to the next rule, by a key of its own. */
function byKindAndNamespace(node: SceneNode): string {
  const namespace = namespaceOf(node);
  return namespace === undefined ? node.id : `${node.kind}/${namespace}`;
}
