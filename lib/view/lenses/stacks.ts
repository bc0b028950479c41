import type { End } from '@/lib/graph/edge';
import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { endOf } from '@/lib/graph/lookup';
import { isProtection, isTerminating, type Resource } from '@/lib/model/resource';
import type { Role } from '@/lib/model/role';
import { nodeOf, nodeOfEnd } from '../nodes';
import { Scene } from '../scene';
import { scopeOf } from '../scope';
import type { ViewQuery } from '../view';
import { linkToManagers } from './managers';
import { StackCounts } from './stack-counts';

const STACK_ROLES: Role[] = ['claim', 'composite', 'package', 'namespace'];

/** The tops of what people take down, each with all below it folded in, and the Usages between them. */
export function stacksLens(graph: Graph, query: ViewQuery): Scene {
  const scene = stacksAndUsages(graph, query, new StackCounts(graph));
  linkToManagers(scene, graph);
  return scene;
}

export function isNarrowed({ focus, filter }: ViewQuery): boolean {
  return focus !== undefined || filter !== undefined;
}

export function stacksAndUsages(graph: Graph, query: ViewQuery, stackCounts: StackCounts): Scene {
  const scene = new Scene();
  const addStack = (root: Resource): string =>
    scene.nodes.has(root.ref.uid) ? root.ref.uid : scene.add(nodeOf(root, stackCounts.below(root)));
  const topOf = (end: End): End => {
    const root = stackCounts.rootOf(end.id);
    return root ? endOf(root) : end;
  };
  const addTop = (end: End): string => {
    const root = graph.get(end.id);
    return root ? addStack(root) : scene.add(nodeOfEnd(graph, end));
  };

  const roots = isNarrowed(query)
    ? new Set(scopeOf(graph, query).map((resource) => rootOf(graph, resource)))
    : stackCounts.roots;
  for (const root of roots) {
    if (isStack(root, stackCounts)) addStack(root);
  }

  const inScope = new Set([...roots].map(({ ref }) => ref.uid));
  for (const usage of graph.all(by.role('usage'))) {
    const used = graph.edgesFrom(usage.ref.uid, 'protects')[0]?.to;
    const user = isProtection(usage) ? endOf(usage) : used && userOf(graph, usage, used);
    if (!used || !user) continue;
    const [from, to] = [topOf(user), topOf(used)];
    if (from.id === to.id || !(inScope.has(from.id) || inScope.has(to.id))) continue;
    scene.link(addTop(from), isProtection(usage) ? 'protects' : 'uses', addTop(to));
  }
  return scene;
}

/** With no namespace card to be in, a managed resource, and anything on its way out, would be seen nowhere. */
export function isStack(root: Resource, stackCounts: StackCounts): boolean {
  if (STACK_ROLES.includes(root.role)) return true;
  return !stackCounts.isInKnownNamespace(root) && (root.role === 'managed' || isTerminating(root));
}

function userOf(graph: Graph, usage: Resource, used: End): End | undefined {
  return graph.edgesTo(used.id, 'uses').find((edge) => edge.via?.id === usage.ref.uid)?.from;
}
