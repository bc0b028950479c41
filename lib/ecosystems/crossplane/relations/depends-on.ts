import type { Edge } from '@/lib/graph/edge';
import { by } from '@/lib/graph/index-keys';
import { endOf, findNamed, type Lookup, type RelationReader } from '@/lib/graph/lookup';
import { pointerToRef } from '@/lib/model/fields';
import { typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { specOf, topOf } from '../fields';

/** An XR that has lost its Composition, or one of its Functions, can no longer be reconciled. */
export const dependsOnComposition: RelationReader = (resource, lookup) => {
  if (resource.role !== 'composite') return [];
  const { crossplane, compositionRef } = specOf(resource);
  const name = (crossplane?.compositionRef ?? compositionRef)?.name;
  const type = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition' };
  return dependency(resource, name ? findNamed({ ...type, name }, lookup) : undefined);
};

export const dependsOnFunctions: RelationReader = (resource, lookup) => {
  if (resource.kind !== 'Composition') return [];
  const names = new Set(specOf(resource).pipeline?.flatMap(({ functionRef }) => functionRef?.name ?? []));
  return [...names].flatMap((name) =>
    dependency(resource, findNamed({ apiVersion: 'pkg.crossplane.io/v1', kind: 'Function', name }, lookup)),
  );
};

/** Where Crossplane orders composed resources, their XR lists what each depends on, by its name in the Composition. */
export const dependsOnSiblings: RelationReader = (resource, lookup) => {
  const { crossplane, resourceRefs } = specOf(resource);
  const parts = crossplane?.resourceRefs ?? resourceRefs ?? [];
  const find = (part: (typeof parts)[number] | undefined): Resource | undefined => {
    const ref = pointerToRef(part, resource.ref.namespace);
    return ref && findNamed(ref, lookup);
  };
  return parts.flatMap((part) =>
    (part.dependsOn ?? []).flatMap((name) =>
      dependency(find(part), find(parts.find(({ resourceName }) => resourceName === name))),
    ),
  );
};

/** Crossplane installs a package again for as long as another in the Lock depends on it. */
export const dependsOnPackages: RelationReader = (lock, lookup) => {
  const { packages } = topOf(lock);
  if (!packages || typeKey(lock) !== 'Lock.pkg.crossplane.io') return [];
  return packages.flatMap(({ name, dependencies = [] }) =>
    dependencies.flatMap((wanted) => {
      const needed = packages.find(({ source }) => source !== undefined && source === wanted.package);
      return dependency(packageOf(name, lookup), needed && packageOf(needed.name, lookup));
    }),
  );
};

/** The Lock names each package by its active revision. */
function packageOf(revisionName: string, lookup: Lookup): Resource | undefined {
  return lookup
    .all(by.roleAndName('revision', revisionName))
    .flatMap(({ metadata }) => metadata.ownerReferences ?? [])
    .map(({ uid }) => lookup.get(uid))
    .find((owner) => owner?.role === 'package');
}

function dependency(user: Resource | undefined, needed: Resource | undefined): Edge[] {
  return user && needed
    ? [{ relation: 'depends-on', from: endOf(user), to: endOf(needed), yields: true }]
    : [];
}
