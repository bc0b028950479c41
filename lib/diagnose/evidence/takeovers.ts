import { parentOf } from '@/lib/graph/family';
import { by } from '@/lib/graph/index-keys';
import { objectsFrom, objectsTo } from '@/lib/graph/neighbours';
import { isTerminating, type Resource } from '@/lib/model/resource';
import type { Evidence } from '../evidence';
import { PHRASES } from './phrases';

/** An object that a live owner wants, and that still has another controller. */
export interface Takeover {
  newOwner: Resource;
  leftover: Resource;
  message?: string;
}

export function takeoversBy(newOwner: Resource, evidence: Evidence): Takeover[] {
  if (!takesOwnership(newOwner) || isTerminating(newOwner)) return [];
  const refusal = evidence.reports.find(newOwner, PHRASES.ownershipRefused);
  if (!refusal && newOwner.role !== 'xrd' && !evidence.heirs.has(newOwner)) return [];
  const isAnothers = ({ metadata }: Resource): boolean =>
    (metadata.ownerReferences ?? []).some(({ controller, uid }) => controller && uid !== newOwner.ref.uid);
  const hasLostItsController = (wanted: Resource): boolean => {
    const controller = parentOf(evidence.graph, wanted);
    return controller !== undefined && evidence.absence.of(controller) === 'certain';
  };
  return wantedBy(newOwner, refusal?.match[1], evidence)
    .filter((wanted) => isAnothers(wanted) && (refusal !== undefined || hasLostItsController(wanted)))
    .map((leftover) => ({ newOwner, leftover, message: refusal?.message }));
}

export function takesOwnership({ role, traits }: Resource): boolean {
  return role === 'composite' || role === 'xrd' || role === 'revision' || traits.writes !== undefined;
}

/** The same, seen from the leftover. */
export function takeoversOf(leftover: Resource, evidence: Evidence): Takeover[] {
  const { graph } = evidence;
  const isDefinition = leftover.role === 'crd' || leftover.role === 'xrd';
  const listers = isDefinition
    ? [...graph.all(by.role('revision')), ...graph.all(by.roleAndName('xrd', leftover.ref.name))]
    : objectsTo(graph, leftover, 'composes', 'writes');
  return listers
    .flatMap((lister) => takeoversBy(lister, evidence))
    .filter((found) => found.leftover === leftover);
}

function wantedBy(owner: Resource, named: string | undefined, { graph }: Evidence): Resource[] {
  const { ref, role } = owner;
  if (role === 'xrd') return graph.all(by.roleAndName('crd', ref.name));
  if (role !== 'revision') return objectsFrom(graph, owner, 'composes', 'writes');
  // A package revision lists nothing that we keep, but its error names the definition.
  const definitions = (['xrd', 'crd'] as const).flatMap((kind) =>
    graph.all(by.roleAndName(kind, named ?? '')),
  );
  return definitions.slice(0, 1);
}
