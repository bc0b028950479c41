import { expect } from 'vitest';
import type { Propagation } from '@/lib/cluster/cluster';
import type { KubeObject } from '@/lib/model/kube-object';
import { nameRefOf } from '@/lib/sandbox/objects';
import { managed } from '@/lib/sandbox/platforms/builders';
import { site } from '@/lib/sandbox/platforms/parts';
import type { ControlPlane } from '../../support/control-plane';

/** A site of its own, and a way to make managed resources in it. */
export function roles(prefix: string) {
  const place = site({ prefix });
  const role = (name: string, options = {}) =>
    managed(place.kinds.managed.role, place.meta(name), { config: place.awsConfig, ...options });
  return { ...place, role };
}

export function actsOn(plane: ControlPlane) {
  return {
    remove: (object: KubeObject, propagation: Propagation = 'Background') =>
      plane.admin.delete(nameRefOf(object), propagation),
    annotate: (object: KubeObject, key: string, value: string) =>
      plane.admin.patch(nameRefOf(object), { metadata: { annotations: { [key]: value } } }),
    async expectFreed(prefix: string, ...objects: KubeObject[]) {
      await plane.waitUntilGone(...objects);
      expect(plane.cloud.remaining(`/${prefix}-`)).toEqual([]);
    },
  };
}
