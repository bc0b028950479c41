import type { Reading } from '@/lib/diagnose/evidence/knowledge';
import { PHRASES } from '@/lib/diagnose/evidence/phrases';
import { lookUp } from '@/lib/graph/controllers/catalogue';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { memoize } from '@/lib/graph/memoize';
import { MultiMap } from '@/lib/graph/multi-map';
import { objectsFrom, objectsTo } from '@/lib/graph/neighbours';
import { selects } from '@/lib/graph/webhooks';
import { hasFinished } from '@/lib/model/pods';
import { compareRefs, typeKey, type Ref } from '@/lib/model/ref';
import { finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { ATTACHMENT, BUDGET, specOf, statusOf } from './fields';

export interface Drain {
  node: Resource;
  /** Those that have yet to leave. */
  pods: Resource[];
  /** The annotations by which a Pod stops this drain. */
  stoppedBy: readonly string[];
}

export function nodeNamed(name: string): Ref {
  return { apiVersion: 'v1', kind: 'Node', name };
}

const byNode = memoize((graph, type) => {
  const objects = new MultiMap<Resource>();
  for (const object of graph.all(by.type(type)))
    if (object.spec?.nodeName) objects.add(object.spec.nodeName, object);
  return objects;
});

export function podsOn(graph: Graph, node: string): Resource[] {
  return byNode(graph, 'Pod')
    .get(node)
    .toSorted((a, b) => compareRefs(a.ref, b.ref));
}

export function attachmentsOn(graph: Graph, node: string): readonly Resource[] {
  return byNode(graph, ATTACHMENT).get(node);
}

export function attachmentsOf(graph: Graph, { ref }: Resource): Resource[] {
  if (typeKey(ref) !== 'PersistentVolume') return [];
  return graph.all(by.type(ATTACHMENT)).filter((one) => specOf(one).attachedVolume === ref.name);
}

/** A DaemonSet's Pod or a static one, which a drain leaves where it is. */
export function belongsToNode({ metadata }: Resource): boolean {
  return metadata.ownerReferences?.some(({ kind }) => kind === 'DaemonSet' || kind === 'Node') ?? false;
}

/** The drain that a terminating Node, or the machine behind one, is waiting for. */
export function drainOf(resource: Resource, reading: Reading): Drain | undefined {
  if (!isTerminating(resource)) return undefined;
  const { graph } = reading;
  const isNode = typeKey(resource.ref) === 'Node';
  const node = isNode ? resource : cordonedFor(resource, reading);
  if (!node) return undefined;
  const [rule] = finalizersOf(resource).flatMap((one) => lookUp(graph, one, resource)?.drain ?? []);
  if (isNode && !rule) return undefined;
  const pods = podsOn(graph, node.ref.name).filter((pod) => !belongsToNode(pod) && !hasFinished(pod));
  return { node, pods, stoppedBy: rule?.stoppedBy ?? [] };
}

/** A machine cordons its Node as the drain starts, and deletes what it owns only once the drain is over. */
function cordonedFor(machine: Resource, { graph, reports }: Reading): Resource | undefined {
  const name = statusOf(machine).nodeRef?.name;
  const node = name === undefined ? undefined : graph.find(nodeNamed(name));
  if (!node || objectsFrom(graph, machine, 'owns').some(isTerminating)) return undefined;
  return specOf(node).unschedulable || reports.find(machine, PHRASES.eviction) ? node : undefined;
}

export function budgetsOf(graph: Graph, pod: Resource): Resource[] {
  return graph.all(by.type(BUDGET)).filter((budget) => {
    const selector = specOf(budget).budgetSelector;
    return selector && budget.ref.namespace === pod.ref.namespace && selects(selector, pod);
  });
}

const COMMON_WORDS = new Set([
  'csi',
  'cni',
  'driver',
  'plugin',
  'net',
  'com',
  'org',
  'io',
  'k8s',
  'storage',
  'shim',
]);

/** What is telling in the name of a plugin. */
export function wordsOf(plugin: string): string[] {
  return plugin.split(/[^a-z\d]+/).filter((word) => word && !COMMON_WORDS.has(word));
}

/** The Pod that runs a network or volume plugin on a node. Nothing ties the two but the words of their names. */
export function pluginPodOn(
  graph: Graph,
  node: string,
  plugin: string,
  isForVolumes: boolean,
): Resource | undefined {
  const words = wordsOf(plugin);
  const scoreOf = ({ ref }: Resource): number => words.filter((word) => ref.name.includes(word)).length;
  const [best] = podsOn(graph, node)
    .filter((pod) => belongsToNode(pod) && scoreOf(pod) > 0 && pod.ref.name.includes('csi') === isForVolumes)
    .sort((a, b) => scoreOf(b) - scoreOf(a) || a.ref.name.length - b.ref.name.length);
  return best;
}

/** The DaemonSet of a Pod's volume driver, one of its Pods and the Node of that, if it runs on other nodes and not on that Pod's. */
export function driverElsewhere(graph: Graph, pod: Resource): Resource[] {
  const home = pod.spec?.nodeName ?? '';
  for (const driver of storageOf(graph, pod).flatMap(({ spec }) => spec?.csi?.driver ?? [])) {
    if (pluginPodOn(graph, home, driver, true)) continue;
    for (const node of graph.all(by.type('Node'))) {
      const plugin = pluginPodOn(graph, node.ref.name, driver, true);
      if (plugin) return [...objectsTo(graph, plugin, 'owns'), plugin, node];
    }
  }
  return [];
}

/** Its phase can stay `Running` until its volumes are unmounted. */
export function hasStopped(pod: Resource): boolean {
  return hasFinished(pod) || statusOf(pod).shutdown?.hasStopped === true;
}

/** The volumes that a Pod mounts, each after its claim. */
export function storageOf(graph: Graph, pod: Resource): Resource[] {
  return objectsFrom(graph, pod, 'mounts').flatMap((claim) => [claim, ...objectsFrom(graph, claim, 'binds')]);
}

/** The Node that a volume is tied to. The value of its label need not be the Node's name. */
export function nodeOfVolume(graph: Graph, volume: Resource): Resource | undefined {
  const pin = specOf(volume).pinnedTo;
  if (!pin) return undefined;
  return (
    graph.find(nodeNamed(pin.node)) ??
    graph.all(by.type('Node')).find(({ metadata }) => metadata.labels?.[pin.label] === pin.node)
  );
}

/** The other Pods of the workload that a Pod is from. */
export function peersOf(graph: Graph, pod: Resource): Resource[] {
  const ownerOf = ({ metadata }: Resource): string | undefined =>
    metadata.ownerReferences?.find(({ controller }) => controller)?.uid;
  const owner = ownerOf(pod);
  return owner ? graph.all(by.type('Pod')).filter((one) => one !== pod && ownerOf(one) === owner) : [];
}
