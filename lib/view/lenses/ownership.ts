import { ancestorsOf, childrenOf, ownersOf, parentOf, rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { managedBy } from '@/lib/graph/managers';
import type { Resource } from '@/lib/model/resource';
import { nodeOf, nodeOfEnd, tallyOf } from '../nodes';
import { Scene } from '../scene';
import { allBelow, directlyBelow, isEvent, scopeOf } from '../scope';
import type { ViewQuery, ViewRelation } from '../view';
import { linkToManagers } from './managers';

/** Trees open a level at a time while they fit in this many nodes. */
const NODES_OPENED_UNASKED = 100;

/** Who made what, as trees. What is not opened is folded into its parent. */
export function ownershipLens(graph: Graph, query: ViewQuery): Scene {
  const starts = startsOf(graph, query);
  const shown = new Set([...starts, ...starts.flatMap((start) => ancestorsOf(graph, start))]);
  const isAsked = ({ ref }: Resource): boolean =>
    (ref.uid === query.focus && !query.filter) || (query.expand?.includes(ref.uid) ?? false);

  // What a person opened is left out of the count, so that opening one tree never closes another.
  for (let level = query.filter ? [] : starts; level.length > 0;) {
    level = level
      // A package brings dozens of definitions, which would crowd out the rest.
      .filter((parent) => parent.role !== 'package' || parent.ref.uid === query.focus)
      .flatMap((parent) => directlyBelow(graph, parent))
      .filter((child) => !shown.has(child) && child.role !== 'config-usage');
    if (shown.size + level.length > NODES_OPENED_UNASKED) break;
    for (const child of level) shown.add(child);
  }
  for (const parent of shown) {
    if (!isAsked(parent)) continue;
    for (const child of directlyBelow(graph, parent)) shown.add(child);
  }

  const scene = new Scene();
  for (const resource of shown) {
    const closed = directlyBelow(graph, resource).filter((child) => !shown.has(child));
    const folded = closed.flatMap((child) => [child, ...allBelow(graph, child)]);
    scene.add(nodeOf(resource, tallyOf(folded)));
  }
  for (const resource of shown) linkToParents(scene, graph, resource);
  linkToManagers(scene, graph);
  return scene;
}

function startsOf(graph: Graph, query: ViewQuery): Resource[] {
  if (query.filter) return scopeOf(graph, query);
  if (query.focus !== undefined) {
    const focused = graph.get(query.focus);
    return focused && !isEvent(focused.ref) ? [focused] : [];
  }
  const hasFamily = (root: Resource): boolean =>
    parentOf(graph, root) !== undefined ||
    managedBy(graph, root).length > 0 ||
    childrenOf(graph, root.ref.uid).some(({ role }) => role !== 'config-usage');
  return [...new Set(scopeOf(graph, query).map((resource) => rootOf(graph, resource)))].filter(hasFamily);
}

function linkToParents(scene: Scene, graph: Graph, resource: Resource): void {
  const { uid } = resource.ref;
  const parent = parentOf(graph, resource);
  for (const end of [...(parent ? [parent] : []), ...ownersOf(graph, resource)]) {
    const relations = graph.edgesTo(uid, 'claims', 'composes').filter(({ from }) => from.id === end.id);
    const relation: ViewRelation = relations[0]?.relation ?? 'owns';
    scene.link(scene.add(nodeOfEnd(graph, end)), relation, uid);
  }
  const namespace = graph.edgesTo(uid, 'contains')[0]?.from.id;
  if (namespace !== undefined && scene.nodes.has(namespace) && parent?.presence !== 'present') {
    scene.link(namespace, 'contains', uid);
  }
}
