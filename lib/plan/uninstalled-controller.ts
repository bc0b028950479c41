import { ControllerFinder, type Controller } from '@/lib/diagnose/finalizers/controller-finder';
import type { Graph } from '@/lib/graph/graph';
import { finalizersOf, type Resource } from '@/lib/model/resource';

export function lacksController(graph: Graph, resource: Resource): boolean {
  return uninstalledControllerOf(new ControllerFinder(graph), resource) !== undefined;
}

/** A controller that is only down may come back by itself, which is a warning. */
export function uninstalledControllerOf(
  controllers: ControllerFinder,
  resource: Resource,
): Controller | undefined {
  return finalizersOf(resource)
    .map((finalizer) => controllers.of(resource, finalizer))
    .find(({ state, certainty }) => state === 'gone' && certainty === 'certain');
}
