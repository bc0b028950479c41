import { holdsLease, isNamedFor } from '@/lib/graph/controllers/traces';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { WORKLOAD_TYPES } from '@/lib/model/kind';
import type { Resource } from '@/lib/model/resource';
import { PATIENCE } from '../evidence/timing';
import { UNKNOWN, type Health } from './health';

const LEASES = by.type('Lease.coordination.k8s.io');

export function leasesHeldBy(graph: Graph, workload: Resource): Resource[] {
  return graph.all(LEASES).filter((lease) => holdsLease(workload, lease));
}

/** The Leases that are named for a finalizer's controller, and that no workload in sight holds. */
export function unclaimedLeases(
  graph: Graph,
  { ref }: Resource,
  finalizer: string,
  manager?: string,
): Resource[] {
  const isHeld = (lease: Resource): boolean =>
    WORKLOAD_TYPES.some((type) => graph.all(by.type(type)).some((one) => holdsLease(one, lease)));
  return graph.all(LEASES).filter((lease) => isNamedFor(lease, ref, finalizer, manager) && !isHeld(lease));
}

/** A controller leads for as long as it renews one of its Leases, wherever it runs. */
export function healthOfLeases(graph: Graph, leases: readonly Resource[], now?: number): Health {
  const timeOf = ({ spec }: Resource): number => Date.parse(spec?.renewTime ?? '');
  const [newest] = leases.filter(timeOf).sort((a, b) => timeOf(b) - timeOf(a));
  if (!newest || now === undefined || graph.catalog.entryOf(newest.ref)?.state === 'stale') return UNKNOWN;
  if (now - timeOf(newest) < PATIENCE.lease) return { state: 'running', ref: newest.ref };
  return { state: 'down', ref: newest.ref, note: 'is no longer being renewed', certainty: 'likely' };
}
