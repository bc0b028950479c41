import { endOf, resolve, type RelationReader } from '@/lib/graph/lookup';

export const contains: RelationReader = (resource, lookup) => {
  const { namespace, kind, apiVersion } = resource.ref;
  // Events are records about the content, and come and go too fast to count as part of it.
  if (namespace === undefined || (apiVersion === 'v1' && kind === 'Event')) return [];
  const from = resolve({ apiVersion: 'v1', kind: 'Namespace', name: namespace }, lookup);
  return [{ relation: 'contains', from, to: endOf(resource) }];
};
