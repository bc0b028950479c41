import { Diagnosis } from '@/lib/diagnose/diagnosis';
import { describeFinalizer, type FinalizerDescription } from '@/lib/diagnose/finalizers/describe-finalizer';
import type { ControllerState } from '@/lib/diagnose/finalizers/health';
import type { Graph } from '@/lib/graph/graph';
import { selection } from '@/lib/graph/kept-current';
import { label } from '@/lib/model/ref';
import { finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { groupNode, openGroup } from '../groups';
import { nodeOf } from '../nodes';
import type { Question } from '../question';
import { Scene } from '../scene';
import type { NodeState, ViewNode } from '../view';
import { COSTLY_ITEMS_PER_PAUSE, each, type Work } from '@/lib/model/work';
import { causeNode, rootCausesOf } from './root-causes';

/** More live objects than this behind one finalizer are drawn as a group. */
const MOST_LIVE_DRAWN = 2;

const STATE_OF_CONTROLLER: Record<ControllerState, NodeState> = {
  running: 'running',
  down: 'down',
  gone: 'missing',
  'not-found': 'unknown',
  unknown: 'unknown',
};

/** Each object, the finalizers that hold it, who must remove them, what they wait for, and the root cause of that. */
export function* finalizersLens(graph: Graph, question: Question): Work<Scene> {
  // With no targets, it reads only the waits that are asked for.
  const diagnosis = yield* Diagnosis.of(graph, { now: question.now, targets: [] });
  const scene = new Scene();
  if (!question.scope) yield* withFinalizers.catchingUp(graph);
  const scope = question.scope ?? withFinalizers(graph);
  const onBlockingPath = yield* drawBlockingPaths(scene, diagnosis, scope.filter(isTerminating), question);
  scene.blockingPaths = [...scene.nodes.keys()].sort();
  const live = scope.filter((resource) => !onBlockingPath.has(resource));
  yield* drawLive(scene, diagnosis, live, question);
  const focused = graph.get(question.focus ?? '');
  if (focused && scene.nodes.size === 0 && !question.filter) scene.add(nodeOf(focused));
  return scene;
}

const withFinalizers = selection((resource) => isTerminating(resource) || finalizersOf(resource).length > 0);

/** Whatever a deletion waits for is drawn by itself, wherever it is, to the end of the chain. */
function* drawBlockingPaths(
  scene: Scene,
  diagnosis: Diagnosis,
  deleting: Resource[],
  { findings }: Question,
): Work<Set<Resource>> {
  const rootCauses = yield* rootCausesOf(diagnosis, findings);
  const onPath = new Set(deleting);
  yield* each(
    onPath,
    (resource) => {
      const id = scene.add(nodeOf(resource));
      const waits =
        resource.role === 'usage' || diagnosis.deletions.isGoing(resource) ? diagnosis.waitsOf(resource) : [];
      const causes = rootCauses.get(resource) ?? [];
      const finalizerIds = new Map<string | undefined, string>();
      const stalled: string[] = [];
      for (const finalizer of isTerminating(resource) ? finalizersOf(resource) : []) {
        // Objects with the same root causes share a finalizer's node, unless it has waits that are one object's own.
        const isWaiting = waits.some((wait) => wait.finalizer === finalizer);
        const sharedBy = isWaiting ? id : ['deleting', ...causes.map((cause) => cause.id)].join('-');
        const description = describeFinalizer(diagnosis.graph, resource, finalizer, diagnosis.controllers);
        const finalizerId = addFinalizer(scene, description, sharedBy);
        finalizerIds.set(finalizer, finalizerId);
        scene.link(id, 'held-by', finalizerId);
        if (!isWaiting) stalled.push(`controller:${finalizerId}`);
      }
      for (const { on, finalizer, isGuess } of waits) {
        onPath.add(on);
        scene.link(finalizerIds.get(finalizer) ?? id, 'waits-for', on.ref.uid, isGuess);
      }
      for (const cause of causes) {
        for (const from of stalled.length > 0 ? stalled : [id])
          scene.link(from, 'stopped-by', scene.add(causeNode(cause)), cause.certainty === 'likely');
      }
    },
    COSTLY_ITEMS_PER_PAUSE,
  );
  return onPath;
}

function* drawLive(
  scene: Scene,
  { graph, controllers }: Diagnosis,
  live: Resource[],
  question: Question,
): Work {
  const held = new Map<string, ViewNode[]>();
  // Many objects have one controller, and it is described once for them all.
  const finalizerIds = new Map<string, string>();
  yield* each(live, (resource) => {
    for (const finalizer of finalizersOf(resource)) {
      const { name, ref } = controllers.of(resource, finalizer);
      const key = `${finalizer} ${name ?? ''} ${ref?.name ?? ''}`;
      const id =
        finalizerIds.get(key) ??
        addFinalizer(scene, describeFinalizer(graph, resource, finalizer, controllers), 'live');
      finalizerIds.set(key, id);
      const node = nodeOf(resource);
      if (!held.get(id)?.push(node)) held.set(id, [node]);
    }
  });
  yield* each(
    held,
    ([id, nodes]) => {
      for (const node of foldLive(id, nodes, question)) scene.link(scene.add(node), 'held-by', id);
    },
    COSTLY_ITEMS_PER_PAUSE,
  );
}

function foldLive(finalizerId: string, nodes: ViewNode[], { focus, selected, expand }: Question): ViewNode[] {
  if (nodes.length <= MOST_LIVE_DRAWN) return nodes;
  const isAlone = ({ id }: ViewNode): boolean => id === focus || id === selected;
  const { id, folded, opened } = openGroup(`group:${finalizerId}`, nodes, expand);
  const hidden = folded.filter((node) => !isAlone(node));
  return [...opened, ...folded.filter(isAlone), ...(hidden.length > 1 ? [groupNode(id, hidden)] : hidden)];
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
