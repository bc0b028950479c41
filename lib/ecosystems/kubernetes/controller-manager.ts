import type { Locate } from '@/lib/diagnose/finalizers/knowledge';
import { healthOfLeases } from '@/lib/diagnose/finalizers/leases';
import { by } from '@/lib/graph/index-keys';

const CONTROLLER_MANAGER_LEASE = {
  apiVersion: 'coordination.k8s.io/v1',
  kind: 'Lease',
  name: 'kube-controller-manager',
  namespace: 'kube-system',
};

/** A managed cluster hides its Pods, but not the Lease that its leader renews. */
export const controllerManagerHealth: Locate = ({ graph, now }) =>
  healthOfLeases(graph, graph.all(by.name(CONTROLLER_MANAGER_LEASE)), now);
