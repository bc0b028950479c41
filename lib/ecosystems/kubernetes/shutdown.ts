import * as z from 'zod';
import { flag, maybe, text } from '@/lib/model/fields';
import type { KubeObject } from '@/lib/model/kube-object';

/** How far a terminating Pod has got. It is all that is kept of its hooks and of the containers that do not wait. */
export const shutdown = z.object({ since: text, hasHook: flag, hasStopped: flag });

const present = maybe(z.object({}));
const pod = z.object({
  metadata: z.object({
    deletionTimestamp: z.string(),
    deletionGracePeriodSeconds: z.number().min(0).max(1e10),
  }),
  spec: z.object({ containers: z.array(z.object({ lifecycle: maybe(z.object({ preStop: present })) })) }),
  status: z.looseObject({
    containerStatuses: maybe(z.array(z.object({ state: maybe(z.object({ terminated: present })) }))),
  }),
});

export function withShutdown(object: KubeObject): KubeObject {
  const { metadata, spec, status } = (object.metadata.deletionTimestamp && pod.safeParse(object).data) || {};
  const end = Date.parse(metadata?.deletionTimestamp ?? '');
  if (!metadata || !spec || !status || Number.isNaN(end)) return object;
  const { containerStatuses = [] } = status;
  const found = {
    since: new Date(end - metadata.deletionGracePeriodSeconds * 1000).toISOString(),
    hasHook: spec.containers.some(({ lifecycle }) => lifecycle?.preStop),
    hasStopped: containerStatuses.length > 0 && containerStatuses.every(({ state }) => state?.terminated),
  };
  return { ...object, status: { ...(object.status as object), shutdown: found } };
}
