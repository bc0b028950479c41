import type { Ecosystems } from '@/lib/model/ecosystems';
import { isBuiltIn, type Kind } from '@/lib/model/kind';
import { typeKey } from '@/lib/model/ref';

/**
 * The built-in kinds whose spec or status we read. For the others, metadata is enough.
 * CRDs are left out on purpose: their schemas can outweigh the rest of a cluster.
 */
const READ_IN_FULL = new Set([
  'Namespace',
  'Pod',
  'PersistentVolumeClaim',
  'PersistentVolume',
  'Event',
  'Node',
  'VolumeAttachment.storage.k8s.io',
  'PodDisruptionBudget.policy',
  'Deployment.apps',
  'StatefulSet.apps',
  'DaemonSet.apps',
  'CronJob.batch',
  'Service',
  ...['Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding'].map(
    (kind) => `${kind}.rbac.authorization.k8s.io`,
  ),
  'Lease.coordination.k8s.io',
  'EndpointSlice.discovery.k8s.io',
  'APIService.apiregistration.k8s.io',
  'ValidatingWebhookConfiguration.admissionregistration.k8s.io',
  'MutatingWebhookConfiguration.admissionregistration.k8s.io',
  'ValidatingAdmissionPolicy.admissionregistration.k8s.io',
  'ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io',
]);

/** These show the objects of another kind again, under the same UIDs. */
const ALIASES = new Set([
  'Event.events.k8s.io',
  'Project.project.openshift.io',
  'ImageStreamTag.image.openshift.io',
  'ImageTag.image.openshift.io',
  ...['Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding'].map(
    (kind) => `${kind}.authorization.openshift.io`,
  ),
]);

/** Leaves out kinds that are computed rather than stored, such as metrics. */
export function isWorthFollowing(kind: Kind): boolean {
  return kind.verbs.includes('list') && kind.verbs.includes('delete') && !ALIASES.has(typeKey(kind));
}

export function needsOnlyMetadata(kind: Kind, { list }: Ecosystems): boolean {
  if (typeKey(kind) === 'Secret') return true;
  if (!isBuiltIn(kind) || READ_IN_FULL.has(typeKey(kind))) return false;
  return !list.some(({ readsFieldsOf }) => readsFieldsOf?.(kind));
}
