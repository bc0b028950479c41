import type { Edge } from '@/lib/graph/edge';
import { endOf, findNamed, resolve, type Lookup, type RelationReader } from '@/lib/graph/lookup';
import { pointerToRef } from '@/lib/model/fields';
import { nameKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { specOf } from '../fields';

/** A claim and its XR point at each other by name. Neither owns the other. */
export const claims: RelationReader = (resource, lookup) => {
  if (resource.role === 'claim') return fromClaim(resource, lookup);
  return resource.role === 'composite' ? fromComposite(resource, lookup) : [];
};

function fromClaim(claim: Resource, lookup: Lookup): Edge[] {
  const composite = pointerToRef(specOf(claim).resourceRef);
  if (!composite) return [];
  const boundTo = pointerToRef(specOf(findNamed(composite, lookup)).claimRef);
  // Crossplane will not touch an XR that is bound to another claim.
  if (boundTo && nameKey(boundTo) !== nameKey(claim.ref)) return [];
  return [{ relation: 'claims', from: endOf(claim), to: resolve(composite, lookup) }];
}

/** Only for a claim that is absent, or does not point back yet. */
function fromComposite(composite: Resource, lookup: Lookup): Edge[] {
  const claim = pointerToRef(specOf(composite).claimRef);
  if (!claim || pointerToRef(specOf(findNamed(claim, lookup)).resourceRef)) return [];
  return [{ relation: 'claims', from: resolve(claim, lookup), to: endOf(composite) }];
}
