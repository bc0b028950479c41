import type { Edge } from '@/lib/graph/edge';
import { endOf, resolve, type RelationReader } from '@/lib/graph/lookup';
import type { KeptValues } from './kept-values';
import type { RuleSet } from './rule-set';

export function refersTo(rules: RuleSet, values: KeptValues): RelationReader {
  return (resource, lookup) =>
    rules
      .for(resource)
      .flatMap(({ references = [] }) => references)
      .flatMap((reference) =>
        values.names(resource, reference).map((place): Edge => {
          const [name = '', namespace = resource.ref.namespace] = place.split('/').reverse();
          const to = resolve({ ...lookup.catalog.typeNamed(reference.kind), name, namespace }, lookup);
          return { relation: 'refers-to', from: endOf(resource), to };
        }),
      );
}
