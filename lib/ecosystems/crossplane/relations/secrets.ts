import { endOf, resolve, type RelationReader } from '@/lib/graph/lookup';

/** It follows the reference, so it holds even where Secrets may not be listed. */
export const writesSecret: RelationReader = (resource, lookup) => {
  const secret = resource.traits.writes;
  return secret ? [{ relation: 'writes', from: endOf(resource), to: resolve(secret, lookup) }] : [];
};
