import * as z from 'zod';
import { amount, flag, maybe, text } from '@/lib/model/fields';
import type { KubeObject } from '@/lib/model/kube-object';

/** How far a terminating Pod has got. It is all that is kept of its hooks and of the containers that do not wait. */
export const shutdown = z.object({
  since: text,
  hasHook: flag,
  awaitsPeers: flag,
  hasStopped: flag,
  isRunning: flag,
  neverStarted: flag,
});

/** A hook that hands over to other replicas. Its command may hold a secret, and is not kept. */
const HANDS_OVER =
  /quorum|decommission|fail.?over|switch.?over|step.?down|leader|rebalanc|replica|peers?\b|member|shard/i;

const present = maybe(z.object({}));
const state = maybe(z.object({ terminated: present, running: present, waiting: present }));
const statuses = maybe(z.array(z.object({ restartCount: amount, state })));
const pod = z.object({
  metadata: z.object({
    deletionTimestamp: z.string(),
    deletionGracePeriodSeconds: z.number().min(0).max(1e10),
  }),
  spec: z.object({
    containers: z.array(z.object({ lifecycle: maybe(z.object({ preStop: maybe(z.looseObject({})) })) })),
  }),
  status: z.looseObject({ containerStatuses: statuses, initContainerStatuses: statuses }),
});

export function withShutdown(object: KubeObject): KubeObject {
  const { metadata, spec, status } = (object.metadata.deletionTimestamp && pod.safeParse(object).data) || {};
  const end = Date.parse(metadata?.deletionTimestamp ?? '');
  if (!metadata || !spec || !status || Number.isNaN(end)) return object;
  const { containerStatuses = [], initContainerStatuses = [] } = status;
  const found = {
    since: new Date(end - metadata.deletionGracePeriodSeconds * 1000).toISOString(),
    hasHook: spec.containers.some(({ lifecycle }) => lifecycle?.preStop),
    awaitsPeers: spec.containers.some(({ lifecycle }) =>
      HANDS_OVER.test(JSON.stringify(lifecycle?.preStop ?? '')),
    ),
    isRunning: containerStatuses.some(({ state }) => state?.running),
    neverStarted:
      containerStatuses.length > 0 &&
      [...containerStatuses, ...initContainerStatuses].every(
        ({ state, restartCount }) => state?.waiting && !restartCount,
      ),
    hasStopped: containerStatuses.length > 0 && containerStatuses.every(({ state }) => state?.terminated),
  };
  return { ...object, status: { ...(object.status as object), shutdown: found } };
}
