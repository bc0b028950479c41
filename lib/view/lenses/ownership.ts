import { ancestorsOf, childrenOf, ownersOf, parentOf, presentParentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { selection } from '@/lib/graph/kept-current';
import { releaseOf } from '@/lib/graph/releases';
import type { Resource } from '@/lib/model/resource';
import { makersOf } from '../homes';
import { cardOf, nodeOfEnd } from '../nodes';
import type { Question } from '../question';
import { Scene } from '../scene';
import { appliedBy, directlyBelow, isEvent } from '../scope';
import type { ViewRelation } from '../view';
import { linkToManagers } from './managers';
import { each, those, type Work } from '@/lib/model/work';

/** Trees open a level at a time while they fit in this many nodes. */
const NODES_OPENED_UNASKED = 100;

const parentless = selection(
  (resource, graph) => !isEvent(resource.ref) && !presentParentOf(graph, resource),
);

/** Who made what, as trees. What is not opened is folded into its parent. */
export function* ownershipLens(graph: Graph, query: Question): Work<Scene> {
  const starts = yield* startsOf(graph, query);
  const shown = new Set(starts);
  yield* each(starts, (start) => ancestorsOf(graph, start).forEach((above) => shown.add(above)));
  const isAsked = ({ ref }: Resource): boolean =>
    (ref.uid === query.focus && !query.filter) || (query.expand?.includes(ref.uid) ?? false);

  // What a person opened is left out of the count, so that opening one tree never closes another.
  for (let level = query.filter ? [] : starts; level.length > 0 && shown.size < NODES_OPENED_UNASKED;) {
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

  const selected = graph.get(query.selected ?? '');
  const aboveSelected = selected ? ancestorsOf(graph, selected) : [];
  if (selected && aboveSelected.some((parent) => shown.has(parent)))
    for (const member of [selected, ...aboveSelected]) shown.add(member);

  const scene = new Scene();
  yield* each(shown, (resource) => scene.add(cardOf(graph, resource)));
  yield* each(shown, (resource) => linkToParents(scene, graph, resource));
  linkToManagers(scene, graph);
  return scene;
}

function* startsOf(graph: Graph, query: Question): Work<Resource[]> {
  if (query.filter) return query.scope ?? [];
  if (query.focus !== undefined) {
    const focused = graph.get(query.focus);
    return focused && !isEvent(focused.ref) ? [focused] : [];
  }
  const hasFamily = (root: Resource): boolean =>
    parentOf(graph, root) !== undefined ||
    appliedBy(graph, root).length > 0 ||
    childrenOf(graph, root.ref.uid).some(({ role }) => role !== 'config-usage');
  // Objects that own each other have no top but the one that their nesting gives them.
  const tops = (yield* makersOf(graph).tops()).flatMap((uid) => graph.get(uid) ?? []);
  yield* parentless.catchingUp(graph);
  return yield* those(new Set([...parentless(graph), ...tops]), hasFamily);
}

function linkToParents(scene: Scene, graph: Graph, resource: Resource): void {
  const { uid } = resource.ref;
  const parent = parentOf(graph, resource);
  for (const end of [...(parent ? [parent] : []), ...ownersOf(graph, resource)]) {
    const relations = graph.edgesTo(uid, 'claims', 'composes').filter(({ from }) => from.id === end.id);
    const relation: ViewRelation = relations[0]?.relation ?? 'owns';
    scene.link(scene.add(nodeOfEnd(graph, end)), relation, uid);
  }
  const release = releaseOf(graph, resource)?.record.ref.uid;
  if (release !== undefined && scene.nodes.has(release) && !parent) scene.link(release, 'manages', uid);
  const namespace = graph.edgesTo(uid, 'contains')[0]?.from.id;
  if (namespace !== undefined && scene.nodes.has(namespace) && parent?.presence !== 'present') {
    scene.link(namespace, 'contains', uid);
  }
}
