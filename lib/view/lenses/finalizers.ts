import { Diagnosis } from '@/lib/diagnose/diagnosis';
import { describeFinalizer, type FinalizerDescription } from '@/lib/diagnose/finalizers/describe-finalizer';
import type { ControllerState } from '@/lib/diagnose/finalizers/health';
import type { Graph } from '@/lib/graph/graph';
import { groupBy } from '@/lib/model/group-by';
import { label } from '@/lib/model/ref';
import { finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { groupNode, openGroup } from '../groups';
import { nodeOf } from '../nodes';
import { Scene } from '../scene';
import { scopeOf } from '../scope';
import type { NodeState, ViewNode, ViewQuery } from '../view';

/** More live objects than this behind one finalizer are drawn as a group. */
const MOST_LIVE_DRAWN = 2;

const STATE_OF_CONTROLLER: Record<ControllerState, NodeState> = {
  running: 'running',
  down: 'down',
  gone: 'missing',
  'not-found': 'unknown',
  unknown: 'unknown',
};

/** Each object, the finalizers that hold it, who must remove them, and what they wait for meanwhile. */
export function finalizersLens(graph: Graph, query: ViewQuery, now: number): Scene {
  const diagnosis = new Diagnosis(graph, { now });
  const scene = new Scene();
  const scope = scopeOf(graph, query);
  const describe = (resource: Resource, finalizer: string): FinalizerDescription =>
    describeFinalizer(graph, resource, finalizer, diagnosis.controllers);

  // Whatever a deletion waits for is drawn by itself, wherever it is, to the end of the chain.
  const onBlockingPath = new Set(scope.filter(isTerminating));
  for (const resource of onBlockingPath) {
    const id = scene.add(nodeOf(resource));
    if (!diagnosis.awaited.has(resource)) continue;
    const waits = diagnosis.waitsOf(resource);
    const finalizerIds = new Map<string | undefined, string>();
    for (const finalizer of isTerminating(resource) ? finalizersOf(resource) : []) {
      // Objects share a finalizer's node, unless it has waits that are one object's own.
      const sharedBy = waits.some((wait) => wait.finalizer === finalizer) ? id : 'deleting';
      const finalizerId = addFinalizer(scene, describe(resource, finalizer), sharedBy);
      finalizerIds.set(finalizer, finalizerId);
      scene.link(id, 'held-by', finalizerId);
    }
    for (const { on, finalizer, isGuess } of waits) {
      onBlockingPath.add(on);
      scene.link(finalizerIds.get(finalizer) ?? id, 'waits-for', on.ref.uid, isGuess);
    }
  }

  const holds = scope
    .filter((resource) => !onBlockingPath.has(resource))
    .flatMap((resource) =>
      finalizersOf(resource).map((name) => ({
        resource,
        id: addFinalizer(scene, describe(resource, name), 'live'),
      })),
    );
  for (const [id, held] of groupBy(holds, (hold) => hold.id)) {
    const nodes = held.map(({ resource }) => nodeOf(resource));
    for (const node of foldLive(id, nodes, query)) scene.link(scene.add(node), 'held-by', id);
  }
  return scene;
}

function foldLive(finalizerId: string, nodes: ViewNode[], { focus, expand }: ViewQuery): ViewNode[] {
  const others = nodes.filter(({ id }) => id !== focus);
  if (others.length <= MOST_LIVE_DRAWN) return nodes;
  const { id, folded, opened } = openGroup(`group:${finalizerId}`, others, expand);
  const group = folded.length > 0 ? [groupNode(id, folded)] : [];
  return [...nodes.filter((node) => node.id === focus), ...opened, ...group];
}

/** Adds a finalizer with its controller, and returns the finalizer's id. */
function addFinalizer(scene: Scene, description: FinalizerDescription, sharedBy: string): string {
  const { finalizer, removedBy, controller, loss } = description;
  const id = `finalizer:${finalizer}:${sharedBy}:${controller?.name ?? removedBy ?? ''}`;
  if (scene.nodes.has(id)) return id;
  const note = `If it is stripped: ${loss}`;
  scene.add({ id, type: 'finalizer', kind: 'Finalizer', name: finalizer, state: 'present', note });
  scene.link(id, 'removed-by', scene.add(controllerNode(`controller:${id}`, description)));
  return id;
}

function controllerNode(
  id: string,
  { removedBy, state, controller, evidence }: FinalizerDescription,
): ViewNode {
  const whereabouts = controller
    ? `Teardown judges it by ${label(controller)}.`
    : 'The cluster does not show it.';
  return {
    id,
    type: 'controller',
    kind: 'Controller',
    // The catalogue does not say which package it is, and its revision does.
    name: controller?.kind.endsWith('Revision') ? controller.name : (removedBy ?? 'not known'),
    state: STATE_OF_CONTROLLER[state],
    note: evidence ?? (removedBy ? whereabouts : 'Nothing says who removes this finalizer.'),
  };
}
