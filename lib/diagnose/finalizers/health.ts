import type { Ref } from '@/lib/model/ref';
import { conditionOf, type Resource } from '@/lib/model/resource';
import type { Certainty } from '../finding';

/** `not-found` is weaker than `gone`: the controller may run under another name, or outside the cluster. */
export type ControllerState = 'running' | 'down' | 'gone' | 'not-found' | 'unknown';

export interface Health {
  state: ControllerState;
  /** The controller's package revision, else its workload. */
  ref?: Ref;
  /** The workload, where there is one. */
  workload?: Resource;
  /** Completes a sentence that starts with `ref`. */
  note?: string;
  certainty?: Certainty;
  /** The kinds to list in order to look for it, if they are not workloads. */
  installedAs?: string;
}

export const UNKNOWN: Health = { state: 'unknown' };

/** A controller is running if any of its workloads is. */
export function healthOfWorkloads(workloads: readonly Resource[]): Health | undefined {
  const healths = workloads.map(healthOfWorkload);
  const first = (state: ControllerState): Health | undefined =>
    healths.find((health) => health.state === state);
  return first('running') ?? first('unknown') ?? healths[0];
}

function healthOfWorkload(workload: Resource): Health {
  const { ref, spec, status } = workload;
  const found = { ref, workload };
  if (spec?.replicas === 0) return { ...found, state: 'down', note: 'is scaled to zero' };
  const available = conditionOf(workload, 'Available') ?? conditionOf(workload, 'Ready');
  const ready = status?.readyReplicas ?? status?.numberReady ?? 0;
  if (ready > 0 || available?.status === 'True') return { ...found, state: 'running' };
  // A manifest has no status, and so says nothing of what runs.
  const hasStatus = Object.values(status ?? {}).some(Boolean) || status?.readyReplicas === 0;
  const note = ref.kind === 'Pod' ? 'is not ready' : 'has no ready Pod';
  return hasStatus ? { ...found, state: 'down', note } : { ...found, state: 'unknown' };
}

export const DEPLOYMENT = { apiVersion: 'apps/v1', kind: 'Deployment' };
