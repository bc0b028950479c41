import { finalizersOf, type Resource } from '@/lib/model/resource';
import type { Graph } from '../graph';
import { witnessesOfNodePlugins } from './csi';
import { resolverOf, type Resolution } from './resolver';
import { supportsOf } from './supports';
import { definitionOf } from './traces';

/** All that an excerpt of the graph must have in order to find the same controllers for these objects. */
export function witnessesOf(graph: Graph, objects: Iterable<Resource>): Resource[] {
  const resources = new Set(objects);
  const ofPlugins = witnessesOfNodePlugins(graph, resources);
  const resolver = resolverOf(graph);
  const samples = new Map<Resolution, Resource>();
  for (const resource of resources)
    for (const finalizer of finalizersOf(resource))
      samples.set(resolver.resolve(resource, finalizer), resource);
  const ofFinalizers = [...samples].flatMap(([{ entry, workloads, witnesses = [] }, sample]) => {
    const locator = entry?.remover.locator;
    const isForOthers = workloads.length === 0 && locator && 'workload' in locator;
    const told = isForOthers ? resolver.named(locator.workload) : workloads;
    return [
      ...told,
      ...witnesses,
      ...(told.length > 0 ? [definitionOf(graph, sample.ref) ?? []].flat() : []),
      ...told.flatMap((workload) => supportsOf(graph, workload, sample)).map(({ object }) => object),
    ];
  });
  return [...ofPlugins, ...ofFinalizers];
}
