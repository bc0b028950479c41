import { by } from '@/lib/graph/index-keys';
import { endOf, type RelationReader } from '@/lib/graph/lookup';
import { isBuiltIn, qualifiedPlural } from '@/lib/model/kind';

/** An instance has no ownerRef to its CRD. From there up to the package, `owns` takes over. */
export const definedBy: RelationReader = (resource, lookup) => {
  if (isBuiltIn(resource.ref)) return [];
  const kind = lookup.catalog.kindOf(resource.ref);
  const crds = kind ? lookup.all(by.roleAndName('crd', qualifiedPlural(kind))) : [];
  return crds.map((definition) => ({
    relation: 'defined-by',
    from: endOf(resource),
    to: endOf(definition),
  }));
};
