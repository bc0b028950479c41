import { ANNOTATION as TEARDOWN } from '@/lib/model/marks';
import { inSpec, withoutAnnotations } from '@/lib/model/patches';
import type { Resource } from '@/lib/model/resource';
import type { Traits, Undoable } from '@/lib/model/traits';
import { specOf } from './fields';
import { ANNOTATION } from './marks';

const ALL_BUT_DELETE = ['Observe', 'Create', 'Update', 'LateInitialize'];

export const REPAIRS: Traits<Resource>['repairs'] = {
  unpause: (resource) => withoutAnnotations(resource, ANNOTATION.paused, TEARDOWN.pausedBy),
  'clear-pending-create': (resource) => withoutAnnotations(resource, ANNOTATION.createPending),
  'restore-policies': (resource) =>
    specOf(resource).managementPolicies?.length === 0 ? inSpec('managementPolicies', [], ['*']) : undefined,
  orphan: (resource) => (resource.role === 'managed' ? orphaning(resource) : undefined),
};

function orphaning(managed: Resource): Undoable | undefined {
  const spec = specOf(managed);
  const policies = spec.managementPolicies;
  if (policies?.length === 0) return inSpec('managementPolicies', policies, ['Observe']);
  // An explicit `Delete` overrides `deletionPolicy`, which a namespaced resource does not have at all.
  if (policies?.includes('Delete')) {
    const others = policies.filter((policy) => policy !== 'Delete');
    return inSpec('managementPolicies', policies, others.length > 0 ? others : ['Observe']);
  }
  if (policies && !policies.includes('*')) return undefined;
  if (managed.ref.namespace) return inSpec('managementPolicies', policies, ALL_BUT_DELETE);
  return spec.deletionPolicy === 'Orphan'
    ? undefined
    : inSpec('deletionPolicy', spec.deletionPolicy, 'Orphan');
}
