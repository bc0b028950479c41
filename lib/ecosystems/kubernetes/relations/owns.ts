import { endOf, resolveOwner, type RelationReader } from '@/lib/graph/lookup';

export const owns: RelationReader = (resource, lookup) =>
  (resource.metadata.ownerReferences ?? []).map((owner) => ({
    relation: 'owns',
    from: resolveOwner(resource, owner, lookup),
    to: endOf(resource),
  }));
