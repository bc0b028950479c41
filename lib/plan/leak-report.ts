import * as z from 'zod';
import { messageSchema } from '@/lib/model/message-schema';
import { exactRefSchema } from '@/lib/model/ref-schema';

// It is printed as JSON and stored with plans: add fields freely, but rename and remove none.

const leakSchema = z.object({
  ref: exactRefSchema,
  /** Its name or ID outside the cluster, or else that of its object. */
  name: z.string(),
  type: z.string().optional(),
  /**
   * - `policy`: a reclaim or deletion policy keeps it.
   * - `excluded`: a person excluded it, or something that needs it.
   * - `controller`: a controller cannot run without it.
   * - `other-cluster`: it deploys to another cluster.
   * - `remaining`: it can go, and has not.
   * - `unconfirmed`: its object is gone, but its controller was not seen to delete it.
   * - `unknown`: nothing says what the deletion of its object does to it.
   */
  reason: z.enum([
    'policy',
    'excluded',
    'controller',
    'other-cluster',
    'remaining',
    'unconfirmed',
    'unknown',
  ]),
  message: messageSchema,
});

/** What destroying the cluster would leave in the cloud. */
export const leakReportSchema = z.object({
  /** `unknown`: nothing is known to be left, but not all was read, or a fate is unknown. */
  status: z.enum(['safe', 'leaks', 'unknown']),
  message: messageSchema,
  leaks: z.array(leakSchema),
  /** What could not be looked at, and may hold more. */
  unread: z.array(z.string()),
  /** What earlier attempts left in the cloud. The cluster no longer knows of it, so it does not count for `status`. */
  earlier: z.array(leakSchema),
});

export type Leak = z.infer<typeof leakSchema>;
export type LeakReport = z.infer<typeof leakReportSchema>;

const LEAK_HEADINGS: Record<Leak['reason'], { title: string; hint: string }> = {
  remaining: {
    title: 'Not removed',
    hint: 'Deal with what holds it up, if anything does, and empty the cluster again.',
  },
  unconfirmed: { title: 'Not seen to be deleted', hint: 'Look it up in the cloud.' },
  unknown: {
    title: 'Of unknown fate',
    hint: 'Look it up in the cloud. If a finalizer is all that is in doubt, a rules file can say what it does.',
  },
  controller: {
    title: 'Needed by a controller',
    hint: 'Move that controller elsewhere, or tear this down by name once all else is gone.',
  },
  'other-cluster': {
    title: 'Deployed to another cluster',
    hint: 'If that should go too, tear it down by name.',
  },
  excluded: { title: 'Excluded', hint: 'It will outlive the cluster.' },
  policy: {
    title: 'Kept by its own policy',
    hint: 'If it should go, change the policy while its object is still there, or delete it in the cloud.',
  },
};

const EARLIER = {
  title: 'Left by an earlier run',
  hint: 'Its object is gone, so destroying the cluster changes nothing for it.',
};

export interface LeakGroup {
  title: string;
  hint: string;
  leaks: Leak[];
}

/** By reason, those that call for action first. */
export function groupsOf({ leaks, earlier }: LeakReport): LeakGroup[] {
  const groups = Object.entries(LEAK_HEADINGS).map(([reason, heading]) => ({
    ...heading,
    leaks: leaks.filter((leak) => leak.reason === reason),
  }));
  return [...groups, { ...EARLIER, leaks: earlier }].filter((group) => group.leaks.length > 0);
}

/** `load balancer k8s-shop.elb.amazonaws.com`, or nothing if only its object has a name. */
export function outsideNameOf({ ref, name, type }: Leak): string {
  return [type, name !== ref.name && name].filter(Boolean).join(' ');
}
