import { typeKey } from '@/lib/model/ref';
import { finalizersOf, type Resource } from '@/lib/model/resource';
import type { End } from '../edge';
import type { Graph } from '../graph';
import { selection } from '../kept-current';
import { memoize } from '../memoize';
import { MultiMap } from '../multi-map';
import { isVolumeAttachment, podsByNodePlugin } from './csi';
import { resolverOf, type Resolution } from './resolver';
import type { Knowledge } from '@/lib/model/ecosystems';

export interface ControllerKnowledge extends Knowledge {
  /** The objects that only this workload can finalize, where the ecosystem's own objects show that. */
  servedBy?: (graph: Graph, workload: Resource) => End[];
}

/** Objects of one kind and namespace that a workload has to finalize. */
export interface Served {
  objects: Resource[];
  /** The other workloads of which one may be their controller instead. */
  alternatives: readonly Resource[];
  isGuess: boolean;
}

const withFinalizers = selection(
  (resource) => finalizersOf(resource).length > 0 && !isVolumeAttachment(resource),
);

const servedByWorkload = memoize((graph) => {
  const resolver = resolverOf(graph);
  const groups = new Map<Resolution, Resource[]>();
  for (const resource of withFinalizers(graph)) {
    for (const finalizer of finalizersOf(resource)) {
      const resolution = resolver.resolve(resource, finalizer);
      if (resolution.workloads.length === 0) continue;
      const group = groups.get(resolution);
      if (group) group.push(resource);
      else groups.set(resolution, [resource]);
    }
  }
  for (const { workloads, pods } of podsByNodePlugin(graph)) groups.set({ workloads }, pods);
  const served = new MultiMap<Served>();
  for (const [{ workloads, isGuess = false }, objects] of groups) {
    for (const workload of workloads)
      served.add(workload.ref.uid, {
        objects,
        isGuess,
        alternatives: workloads.filter((one) => one !== workload),
      });
  }
  return served;
});

/** All that cannot finish deleting without this workload. There is too much of it to keep as edges. */
export function servedBy(graph: Graph, workload: Resource): readonly Served[] {
  const ecosystems: readonly ControllerKnowledge[] = graph.ecosystems.list;
  const alike = new Map<string, Served>();
  for (const { id } of ecosystems.flatMap((one) => one.servedBy?.(graph, workload) ?? [])) {
    const object = graph.get(id);
    if (!object) continue;
    const key = `${typeKey(object.ref)} ${object.ref.namespace ?? ''}`;
    const group = alike.get(key) ?? { objects: [], alternatives: [], isGuess: false };
    group.objects.push(object);
    alike.set(key, group);
  }
  return [...alike.values(), ...servedByWorkload(graph, '').get(workload.ref.uid)];
}
