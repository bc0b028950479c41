import { each, type Work } from '@/lib/model/work';
import { byKindAndName, foldCounts, namespaceOf } from './node-fields';
import { Scene, type SceneNode } from './scene';

/** How many members come out each time that a group is opened. */
export const PAGE_SIZE = 25;

const NUMBER = new Intl.NumberFormat('en');

/** Nodes to be drawn as one, by the id that the group will have. */
export type Groups = Map<string, SceneNode[]>;

/** Opening a group lets a page of it out. The rest is a new group, which can be opened in turn. */
export function openGroup(
  id: string,
  members: SceneNode[],
  expand: readonly string[] = [],
): { id: string; folded: SceneNode[]; opened: SceneNode[] } {
  let pages = 0;
  const idAfter = (page: number): string => (page === 0 ? id : `${id}:${page}`);
  while (expand.includes(idAfter(pages))) pages += 1;
  const sorted = pages === 0 ? members : members.toSorted(byKindAndName);
  const cut = pages * PAGE_SIZE;
  return { id: idAfter(pages), folded: sorted.slice(cut), opened: sorted.slice(0, cut) };
}

export function groupNode(id: string, nodes: SceneNode[]): SceneNode {
  // An object can be drawn by itself and also be among the users of a config.
  const members = [...new Set(nodes.flatMap((node) => node.members ?? [node.id]))];
  const deletingMembers = [...new Set(nodes.flatMap(deletingIn))];
  const namespace = commonTo(nodes.map(namespaceOf));
  const family = commonTo(nodes.map((node) => node.family));
  const parent = nodes[0]?.parent;
  return {
    id,
    type: 'group',
    kind: commonTo(nodes.map((node) => node.kind)) ?? 'Several kinds',
    name: members.length === 1 ? '1 object' : `${NUMBER.format(members.length)} objects`,
    state: commonTo(nodes.map((node) => node.state)) ?? 'mixed',
    members,
    deletingMembers,
    ...(namespace && { namespace }),
    ...(family && { family }),
    ...(parent && { parent }),
    ...foldCounts(members.length, deletingMembers.length),
  };
}

/** A group takes over every edge of its members, so no path through them is cut. */
export function* mergeGroups(scene: Scene, groups: Groups): Work<Scene> {
  if (groups.size === 0) return scene;
  const merged = new Scene();
  const groupOf = new Map<string, string>();
  for (const [id, members] of groups) {
    merged.add(groupNode(id, members));
    for (const member of members) groupOf.set(member.id, id);
  }
  for (const node of scene.nodes.values()) {
    if (!groupOf.has(node.id)) merged.add(node);
  }
  yield* each(scene.edges.values(), (edge) => {
    merged.addEdge({
      ...edge,
      from: groupOf.get(edge.from) ?? edge.from,
      to: groupOf.get(edge.to) ?? edge.to,
    });
  });
  return merged;
}

function deletingIn({ id, state, deletingMembers }: SceneNode): string[] {
  return deletingMembers ?? (state === 'deleting' ? [id] : []);
}

export function commonTo<Value>(values: Value[]): Value | undefined {
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}
