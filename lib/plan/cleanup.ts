import { ancestorsOf, parentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { isBuiltIn } from '@/lib/model/kind';
import { FINALIZER } from '@/lib/model/marks';
import { finalizersOf, type Resource } from '@/lib/model/resource';
import type { Reach } from './reach';

export const COLLECTOR_FINALIZERS: readonly string[] = [FINALIZER.foreground, FINALIZER.orphan];

/** Its controller needs a working namespace: a running operator, its Secrets, the right to write there. */
export function hasCleanupToDo(resource: Resource): boolean {
  if (isBuiltIn(resource.ref)) return false;
  return (
    resource.role !== 'plain' || finalizersOf(resource).some((name) => !COLLECTOR_FINALIZERS.includes(name))
  );
}

/** A custom resource that some operator other than Crossplane has to finalize. */
export function isOperated(resource: Resource): boolean {
  return resource.role === 'plain' && hasCleanupToDo(resource);
}

/** The highest of an object's parents that is in the plan, or else the object itself. */
export function topOf(graph: Graph, reach: Reach, member: Resource): Resource {
  return ancestorsOf(graph, member).findLast(({ ref }) => reach.has(ref.uid)) ?? member;
}

/** Some operators put an object in every namespace, and would make it again until the namespace goes. */
export function isRemadeFromOutside(graph: Graph, top: Resource): boolean {
  return top.role === 'plain' && (parentOf(graph, top)?.presence ?? 'missing') !== 'missing';
}
