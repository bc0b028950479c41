import { endOf, resolve, type RelationReader } from '@/lib/graph/lookup';
import { pointerToRef } from '@/lib/model/fields';
import { specOf } from '../fields';

/** An XR lists a child before it creates it, so this can know of children that `owns` does not. */
export const composes: RelationReader = (resource, lookup) => {
  if (resource.role !== 'composite') return [];
  const { crossplane, resourceRefs } = specOf(resource);
  const pointers = crossplane?.resourceRefs ?? resourceRefs ?? [];
  const refs = pointers.flatMap((pointer) => pointerToRef(pointer, resource.ref.namespace) ?? []);
  return refs.map((ref) => ({
    relation: 'composes',
    from: endOf(resource),
    to: resolve(ref, lookup),
  }));
};
