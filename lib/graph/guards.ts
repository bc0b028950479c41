import { typeKey } from '@/lib/model/ref';
import { isProtection, type Resource } from '@/lib/model/resource';
import type { End } from './edge';
import type { Graph } from './graph';
import { by } from './index-keys';
import { objectsTo } from './neighbours';
import { selects } from './webhooks';

export type UsageFlaw = 'unresolved-of' | 'unresolved-by' | 'namespaced-usage' | 'cluster-usage';

export function endOfUsage(graph: Graph, usage: Resource, end: 'of' | 'by'): End | undefined {
  const ref = usage.traits.guard?.[end];
  return ref && graph.resolve(ref);
}

/** The Usages for which the webhook denies a DELETE. Being deleted themselves does not stop them. */
export function blockingUsagesOf(graph: Graph, resource: Resource): Resource[] {
  return objectsTo(graph, resource, 'protects').filter((usage) => flawOf(graph, usage) === undefined);
}

/** The Usages whose selector is meant for one of these objects, and has not been resolved. */
export function unresolvedUsagesOf(graph: Graph, objects: ReadonlySet<Resource>): Resource[] {
  return graph.all(by.role('usage')).filter(({ ref, traits: { guard } }) => {
    if (guard?.of || !guard?.selector) return false;
    const { type, matchLabels } = guard.selector;
    return graph
      .all(by.type(typeKey(type)))
      .filter((object) => objects.has(object) && [undefined, ref.namespace].includes(object.ref.namespace))
      .some((object) => selects({ matchLabels }, object));
  });
}

/** Why a Usage protects nothing, if it does not. */
export function flawOf(graph: Graph, usage: Resource): UsageFlaw | undefined {
  const of = endOfUsage(graph, usage, 'of');
  if (!of) {
    const type = usage.traits.guard?.selector?.type;
    const isOutOfReach = usage.ref.namespace && type && graph.catalog.kindOf(type)?.namespaced === false;
    return isOutOfReach ? 'namespaced-usage' : 'unresolved-of';
  }
  const used = graph.get(of.id);
  const isNamespaced = used ? used.ref.namespace !== undefined : graph.catalog.kindOf(of.ref)?.namespaced;
  if (usage.ref.namespace !== undefined && isNamespaced === false) return 'namespaced-usage';
  if (of.ref.namespace === undefined && isNamespaced === true) return 'cluster-usage';
  // Its controller stops before it sets the label, and without the label the webhook is never asked.
  const isByUnresolved = !isProtection(usage) && usage.traits.guard?.by === undefined;
  return isByUnresolved && !used?.traits.guardedLabel ? 'unresolved-by' : undefined;
}

/** The label is only a hint, but it is all there is where Usages were not read. */
export function mayHaveUnseenUsage(graph: Graph, resource: Resource): boolean {
  return resource.traits.guardedLabel !== undefined && hasUnreadUsages(graph);
}

export function hasUnreadUsages({ catalog, ecosystems }: Graph): boolean {
  const isRead = ecosystems.kinds
    .filter(({ role }) => role === 'usage')
    .map((type) => catalog.showsAbsence(type));
  // A cluster need not serve every such kind, so a dump with one of them likely has all there are.
  return catalog.isComplete ? isRead.includes(false) : !isRead.includes(true);
}
