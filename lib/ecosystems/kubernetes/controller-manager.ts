import { PATIENCE } from '@/lib/diagnose/evidence/timing';
import { UNKNOWN } from '@/lib/diagnose/finalizers/health';
import type { Locate } from '@/lib/diagnose/finalizers/knowledge';

const CONTROLLER_MANAGER_LEASE = {
  apiVersion: 'coordination.k8s.io/v1',
  kind: 'Lease',
  name: 'kube-controller-manager',
  namespace: 'kube-system',
};

/** A managed cluster hides its Pods, but not the Lease that its leader renews. */
export const controllerManagerHealth: Locate = ({ graph, now }) => {
  const lease = graph.find(CONTROLLER_MANAGER_LEASE);
  const renewed = Date.parse(lease?.spec?.renewTime ?? '');
  if (!lease || Number.isNaN(renewed) || now === undefined) return UNKNOWN;
  if (graph.catalog.entryOf(lease.ref)?.state === 'stale') return UNKNOWN;
  if (now - renewed < PATIENCE.lease) return { state: 'running', ref: lease.ref };
  return { state: 'down', ref: lease.ref, note: 'is no longer being renewed', certainty: 'likely' };
};
