import type { Resource } from '@/lib/model/resource';
import type { Traits } from '@/lib/model/traits';
import { helmRelease, kustomization, resourceSet } from './managers';
import { ANNOTATION, hasFluxMark, HELM_RELEASE, isFluxManager, KUSTOMIZATION, RESOURCE_SET } from './marks';

const MANAGERS = {
  [KUSTOMIZATION.kind]: kustomization,
  [HELM_RELEASE.kind]: helmRelease,
  [RESOURCE_SET.kind]: resourceSet,
};

const KEEP_MARKS = [ANNOTATION.prune, ANNOTATION.operatorPrune];

export function traitsOf(resource: Resource): Traits<Resource> {
  const mark = KEEP_MARKS.find((key) => hasFluxMark(resource, key, 'disabled'));
  return {
    manager: isFluxManager(resource) ? MANAGERS[resource.kind] : undefined,
    keepMark: mark && `${mark}: disabled`,
  };
}
