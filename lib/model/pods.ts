import type { PodSpec } from './pod-fields';
import { typeKey, type Ref } from './ref';
import type { Resource } from './resource';

/** The spec of a Pod, or of the Pods that an object makes. */
export function podSpecOf({ ref, spec }: Resource): PodSpec | undefined {
  if (typeKey(ref) === 'Pod') return spec;
  return (spec?.template ?? spec?.jobTemplate?.spec?.template)?.spec;
}

/** Nothing if the spec was not read. */
export function accountOf(resource: Resource): Ref | undefined {
  const spec = podSpecOf(resource);
  const { namespace } = resource.ref;
  return (
    spec && {
      apiVersion: 'v1',
      kind: 'ServiceAccount',
      name: spec.serviceAccountName || 'default',
      namespace,
    }
  );
}

/** Whether a Service sends its requests to this workload's Pods. */
export function isBehind({ ref, spec }: Resource, service: Resource): boolean {
  const selector = Object.entries(service.spec?.selector ?? {});
  const labels = spec?.template?.metadata?.labels ?? {};
  return (
    ref.namespace === service.ref.namespace &&
    selector.length > 0 &&
    selector.every(([key, value]) => labels[key] === value)
  );
}

export function hasFinished({ status }: Resource): boolean {
  return status?.phase === 'Succeeded' || status?.phase === 'Failed';
}
