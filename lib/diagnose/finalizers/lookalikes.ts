import { resolverOf } from '@/lib/graph/controllers/resolver';
import type { Graph } from '@/lib/graph/graph';
import { workloadsIn } from '@/lib/graph/workloads';
import { isBuiltIn } from '@/lib/model/kind';
import { groupOf } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';

const COMMON_WORDS =
  /^(operator|controller|manager|system|kube|kubernetes|k8s|com|org|dev|net|apps|finalizers?)$/;

/**
 * For a custom resource whose controller is known only as a field manager: that name, and a workload that shares a word
 * with it or with the API group. A likeness proves nothing, but it is a reason not to call the controller missing.
 */
export function lookalikeOf(
  graph: Graph,
  resource: Resource,
  finalizer: string,
): { manager: string; workload?: Resource } | undefined {
  const { entry, manager, workloads } = resolverOf(graph).resolve(resource, finalizer);
  if (!manager || entry?.remover.locator || workloads.length > 0 || isBuiltIn(resource.ref)) return undefined;
  const own = distinctiveWordsOf(manager);
  // A client that creates an object with its finalizer is a field manager too.
  if (!own.some((word) => `${finalizer} ${groupOf(resource)}`.includes(word))) return undefined;
  return { manager, workload: workloadLike(graph, resource, finalizer, `${manager} ${groupOf(resource)}`) };
}

/** A workload with a word of these names. What the operator runs for its objects often has one too, and outlives it. */
export function workloadLike(
  graph: Graph,
  resource: Resource,
  finalizer: string,
  names: string,
): Resource | undefined {
  const words = distinctiveWordsOf(names);
  // An owner reference cannot cross namespaces, so a label often stands in for it.
  const namesOwner = (label: string): boolean =>
    /\/own(ing|er)-\w*-?name$/.test(label) ||
    (label.startsWith(`${groupOf(resource)}/`) && label.endsWith('-name'));
  const isOperand = ({ metadata }: Resource): boolean =>
    (metadata.finalizers ?? []).includes(finalizer) ||
    (metadata.ownerReferences ?? []).some((owner) => owner.kind === resource.kind) ||
    Object.keys(metadata.labels ?? {}).some(namesOwner);
  return workloadsIn(graph).find((one) => {
    const path = `${one.ref.namespace ?? ''}/${one.ref.name}`.replaceAll('-', '');
    return words.some((word) => path.includes(word)) && !isOperand(one);
  });
}

function distinctiveWordsOf(name: string): string[] {
  return name
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter((word) => word.length > 2 && !COMMON_WORDS.test(word));
}
