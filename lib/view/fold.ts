import { digest } from '@/lib/model/digest';
import { groupBy } from '@/lib/model/group-by';
import { mergeGroups, openGroup, PAGE_SIZE, type Groups } from './groups';
import { namespaceOf } from './node-fields';
import type { Scene, SceneNode } from './scene';
import type { ViewQuery } from './view';

/** A view has no more nodes than this, besides those that a person let out of their groups. */
export const MOST_NODES = 120;
const COMFORTABLE_NODES = 40;

interface Rule {
  /** The rule folds, largest group first, until the scene is this small. */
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

/** Makes a scene small enough to draw. Every object stays in it, alone or in a group. */
export function fold(whole: Scene, { focus, expand = [] }: ViewQuery = {}): Scene {
  const kept = new Set(focus === undefined ? [] : [focus]);
  let scene = whole;
  for (const { until, smallestGroup, keyOf, shorten } of RULES) {
    const foldable = [...scene.nodes.values()].filter(({ id }) => !kept.has(id));
    let excess = foldable.length - until;
    if (excess <= 0) continue;
    const largestFirst = [...groupBy(foldable, keyOf(scene))]
      .filter(([, members]) => members.length >= smallestGroup)
      .sort(([keyA, a], [keyB, b]) => b.length - a.length || keyA.localeCompare(keyB));
    const groups: Groups = new Map();
    for (const [key, members] of largestFirst) {
      if (excess <= 0) break;
      excess -= members.length - 1;
      // A fold that would leave next to nothing to look at shows its first page unasked.
      const isTooBare = until === MOST_NODES && until + excess + PAGE_SIZE <= COMFORTABLE_NODES;
      const groupId = `group:${shorten?.(key) ?? key}`;
      const open = isTooBare ? [...expand, groupId] : expand;
      const { id, folded, opened } = openGroup(groupId, members, open);
      for (const node of opened) kept.add(node.id);
      if (folded.length > 0) groups.set(id, folded);
    }
    scene = mergeGroups(scene, groups);
  }
  return scene;
}

/** Such nodes are interchangeable in the drawing, so folding them hides nothing but their names. */
function byKindAndNeighbours(scene: Scene): (node: SceneNode) => string {
  const outgoing = groupBy(scene.edges.values(), (edge) => edge.from);
  const incoming = groupBy(scene.edges.values(), (edge) => edge.to);
  return (node) => {
    const { id, kind } = node;
    const neighbours = [
      ...(outgoing.get(id) ?? []).map((edge) => `${edge.relation}>${edge.to}`),
      ...(incoming.get(id) ?? []).map((edge) => `${edge.relation}<${edge.from}`),
    ];
    return [kind, namespaceOf(node), ...neighbours.sort()].join();
  };
}

/** A namespace is usually a team. What has none is left to the next rule, by a key of its own. */
function byKindAndNamespace(node: SceneNode): string {
  const namespace = namespaceOf(node);
  return namespace === undefined ? node.id : `${node.kind}/${namespace}`;
}
