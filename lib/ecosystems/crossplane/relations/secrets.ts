import { endOf, resolve, type RelationReader } from '@/lib/graph/lookup';
import { secretRef } from '@/lib/model/ref';
import { isSecretReference, referencesIn } from '@/lib/model/references';
import { specOf } from '../fields';

// Both follow references, so they hold even where Secrets may not be listed.

export const readsSecret: RelationReader = (resource, lookup) => {
  if (resource.role !== 'config') return [];
  const { credentials, identity, tls } = specOf(resource);
  return [credentials, identity, tls]
    .flatMap((tree) => referencesIn(tree))
    .filter(isSecretReference)
    .flatMap(({ name, namespace }) => {
      // Some providers make a namespaced config read from its own namespace, whatever it names.
      const places = [...new Set([resource.ref.namespace, namespace])].filter((place) => place !== undefined);
      const ends = places.map((place) => resolve(secretRef(name, place), lookup));
      const possible = ends.filter((end) => end.presence !== 'missing');
      return possible.length > 0 ? possible : ends.slice(-1);
    })
    .map((secret) => ({ relation: 'reads', from: endOf(resource), to: secret }));
};

export const writesSecret: RelationReader = (resource, lookup) => {
  const secret = resource.traits.writes;
  return secret ? [{ relation: 'writes', from: endOf(resource), to: resolve(secret, lookup) }] : [];
};
