import type { ManagerKind } from '@/lib/model/manager-kind';
import { isPauseSwitchOn } from '@/lib/model/pause-marker';
import { annotationOf, destroysExternalResource, isPaused, type Resource } from '@/lib/model/resource';
import { specOf } from './fields';
import { ANNOTATION } from './marks';

/** A provider-kubernetes Object. Its config says which cluster it deploys to, so the relation decides that. */
export const kubernetesObject: ManagerKind<Resource> = {
  deploysHere: () => true,
  listed: () => [],
  isActive(object) {
    const policies = specOf(object).managementPolicies ?? ['*'];
    return !isPaused(object) && (policies.includes('*') || policies.includes('Create'));
  },
  heals: () => true,
  cascades: destroysExternalResource,
  pruned: (_, managed) => managed,
  hasDeleteHooks: () => false,
  switch: {
    isOff: isPauseSwitchOn,
    read: (object) => annotationOf(object, ANNOTATION.paused),
    turnOff: () => ({ annotations: { [ANNOTATION.paused]: 'true' } }),
    turnOn: (_, previous) => ({
      annotations: { [ANNOTATION.paused]: typeof previous === 'string' ? previous : null },
    }),
    pending: (object) =>
      object.traits.pauseSwitch?.isAcknowledged
        ? undefined
        : 'Its provider has not answered yet. If that lasts, check that it is running.',
  },
};
