import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { endOf } from '@/lib/graph/lookup';
import type { Need } from '@/lib/graph/need';
import { qualifiedPlural } from '@/lib/model/kind';
import { typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { LABEL } from './marks';

/** Crossplane protects a Provider with one Usage for each of its kinds, and removes it with the last object of that kind. */
export function usersOfProtectedProvider(graph: Graph, provider: Resource): Need[] {
  if (provider.role !== 'package') return [];
  return graph
    .edgesTo(provider.ref.uid, 'protects')
    .flatMap(({ from }) => graph.get(from.id) ?? [])
    .filter(({ traits }) => traits.guard?.goesByItself)
    .flatMap((usage) => {
      const type = typeBehind(graph, usage);
      const users = type ? graph.all(by.type(type)) : ofUnknownProvider(graph);
      return users.map((user): Need => ({
        user: endOf(user),
        needed: provider,
        reason: 'run-by',
        inferred: !type || undefined,
      }));
    });
}

function typeBehind({ catalog }: Graph, { metadata, traits }: Resource): string | undefined {
  const definition = metadata.labels?.[LABEL.managedResourceDefinition];
  const kind = catalog.entries().find((entry) => qualifiedPlural(entry.kind) === definition)?.kind;
  return kind ? typeKey(kind) : /of type (\S+)$/.exec(traits.guard?.reason ?? '')?.[1];
}

function ofUnknownProvider(graph: Graph): Resource[] {
  return graph
    .all(by.role('managed'))
    .filter(({ ref }) => graph.edgesFrom(ref.uid, 'defined-by').length === 0);
}
