import { inSpec } from '@/lib/model/patches';
import type { Resource } from '@/lib/model/resource';
import type { Traits } from '@/lib/model/traits';
import { specOf } from './fields';
import { helmRelease, kustomization, resourceSet } from './managers';
import { ANNOTATION, hasFluxMark, HELM_RELEASE, isFluxManager, KUSTOMIZATION, RESOURCE_SET } from './marks';

const MANAGERS = {
  [KUSTOMIZATION.kind]: kustomization,
  [HELM_RELEASE.kind]: helmRelease,
  [RESOURCE_SET.kind]: resourceSet,
};

const KEEP_MARKS = [ANNOTATION.prune, ANNOTATION.operatorPrune];

/** Flux neither uninstalls nor prunes for a suspended object. It only removes its finalizer. */
const REPAIRS: Traits<Resource>['repairs'] = {
  orphan(resource) {
    const { suspend } = specOf(resource);
    return suspend ? undefined : inSpec('suspend', suspend, true);
  },
};

export function traitsOf(resource: Resource): Traits<Resource> {
  const mark = KEEP_MARKS.find((key) => hasFluxMark(resource, key, 'disabled'));
  return {
    manager: isFluxManager(resource) ? MANAGERS[resource.kind] : undefined,
    repairs: isFluxManager(resource) && resource.kind !== RESOURCE_SET.kind ? REPAIRS : undefined,
    keepMark: mark && `${mark}: disabled`,
  };
}
