import type { Edge } from '@/lib/graph/edge';
import { endOf, resolve, type Lookup, type RelationReader } from '@/lib/graph/lookup';
import type { TypeRef } from '@/lib/model/ref';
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
          const to = resolve({ ...typeNamed(reference.kind, lookup), name, namespace }, lookup);
          return { relation: 'refers-to', from: endOf(resource), to };
        }),
      );
}

/** A rule names no version, and any will do for a kind that the cluster does not serve. */
function typeNamed(name: string, { catalog }: Lookup): TypeRef {
  const [kind = '', ...group] = name.split('.');
  const type = { kind, apiVersion: group.length > 0 ? `${group.join('.')}/v1` : 'v1' };
  return { kind, apiVersion: catalog.kindOf(type)?.apiVersion ?? type.apiVersion };
}
