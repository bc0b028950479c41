import type { Listed, ManagerKind } from './manager-kind';
import { nameKey } from './ref';
import type { Resource } from './resource';

/** Nothing for an object that applies no others. */
export function managerKindOf({ traits }: Resource): ManagerKind<Resource> | undefined {
  return traits.manager;
}

const NOTHING: ReadonlyMap<string, Listed> = new Map();
/** A list can have thousands of entries, and is asked about for each of them. */
const listings = new WeakMap<Resource, ReadonlyMap<string, Listed>>();

/** What a manager says that it has applied, by name key, to whichever cluster. */
export function recordOf(manager: Resource): ReadonlyMap<string, Listed> {
  let listing = listings.get(manager);
  if (!listing) {
    const listed = managerKindOf(manager)?.listed(manager) ?? [];
    listing = new Map(listed.map((entry) => [nameKey(entry.ref), entry]));
    listings.set(manager, listing);
  }
  return listing;
}

/** The same, if that is known to be this cluster. */
export function listingOf(manager: Resource): ReadonlyMap<string, Listed> {
  return managerKindOf(manager)?.deploysHere(manager) ? recordOf(manager) : NOTHING;
}

export function deploysHere(manager: Resource): boolean {
  return managerKindOf(manager)?.deploysHere(manager) ?? false;
}
