import { parentOf, presentParentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { selection } from '@/lib/graph/kept-current';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { objectsFrom, objectsTo } from '../neighbours';
import type { Scene } from '../scene';
import { PHRASES } from './phrases';

/** An object that a live owner wants, and that still has another controller. */
export interface Takeover {
  newOwner: Resource;
  leftover: Resource;
  message?: string;
}

const withParentMissing = selection(
  (resource, graph) => !presentParentOf(graph, resource) && parentOf(graph, resource)?.presence === 'missing',
);

/** Those that want an object whose parent is missing. It spares a look at all that every healthy XR lists. */
export function heirsIn(graph: Graph): Set<Resource> {
  return new Set(
    withParentMissing(graph).flatMap((orphan) => objectsTo(graph, orphan, 'composes', 'writes')),
  );
}

export function takeoversBy(newOwner: Resource, scene: Scene): Takeover[] {
  if (!takesOwnership(newOwner) || isTerminating(newOwner)) return [];
  const refusal = scene.reports.find(newOwner, PHRASES.ownershipRefused);
  if (!refusal && newOwner.role !== 'xrd' && !scene.heirs.has(newOwner)) return [];
  const isAnothers = ({ metadata }: Resource): boolean =>
    (metadata.ownerReferences ?? []).some(({ controller, uid }) => controller && uid !== newOwner.ref.uid);
  const hasLostItsController = (wanted: Resource): boolean => {
    const controller = parentOf(scene.graph, wanted);
    return controller !== undefined && scene.absence.of(controller) === 'certain';
  };
  return wantedBy(newOwner, refusal?.match[1], scene)
    .filter((wanted) => isAnothers(wanted) && (refusal !== undefined || hasLostItsController(wanted)))
    .map((leftover) => ({ newOwner, leftover, message: refusal?.message }));
}

export function takesOwnership({ role, spec }: Resource): boolean {
  return (
    role === 'composite' ||
    role === 'xrd' ||
    role === 'revision' ||
    spec?.writeConnectionSecretToRef !== undefined
  );
}

/** The same, seen from the leftover. */
export function takeoversOf(leftover: Resource, scene: Scene): Takeover[] {
  const { graph } = scene;
  const isDefinition = leftover.role === 'crd' || leftover.role === 'xrd';
  const listers = isDefinition
    ? [...graph.all(by.role('revision')), ...graph.all(by.roleAndName('xrd', leftover.ref.name))]
    : objectsTo(graph, leftover, 'composes', 'writes');
  return listers
    .flatMap((lister) => takeoversBy(lister, scene))
    .filter((found) => found.leftover === leftover);
}

function wantedBy(owner: Resource, named: string | undefined, { graph }: Scene): Resource[] {
  const { ref, role } = owner;
  if (role === 'xrd') return graph.all(by.roleAndName('crd', ref.name));
  if (role !== 'revision') return objectsFrom(graph, owner, 'composes', 'writes');
  // A package revision lists nothing that we keep, but its error names the definition.
  const definitions = (['xrd', 'crd'] as const).flatMap((kind) =>
    graph.all(by.roleAndName(kind, named ?? '')),
  );
  return definitions.slice(0, 1);
}
