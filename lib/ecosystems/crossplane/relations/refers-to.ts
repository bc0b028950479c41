import type { Edge } from '@/lib/graph/edge';
import { endOf, resolve, type RelationReader } from '@/lib/graph/lookup';
import { pointerToRef } from '@/lib/model/fields';
import { specOf } from '../fields';

/** A provider-kubernetes Object names the kind that it depends on, and by default it is another Object. */
export const refersTo: RelationReader = (object, lookup) => {
  const { ref, role } = object;
  const { references } = specOf(object);
  if (role !== 'managed' || !references) return [];
  const ends = references
    .flatMap(({ dependsOn, patchesFrom }) => [dependsOn, patchesFrom])
    .flatMap((pointer) => {
      const { apiVersion = ref.apiVersion, kind = 'Object' } = pointer ?? {};
      return pointerToRef({ ...pointer, apiVersion, kind }, ref.namespace) ?? [];
    })
    .map((named) => resolve(named, lookup))
    .filter(({ id }) => id !== ref.uid);
  return [...new Map(ends.map((end) => [end.id, end])).values()].map((to): Edge => ({
    relation: 'refers-to',
    from: endOf(object),
    to,
  }));
};
