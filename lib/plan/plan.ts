import * as z from 'zod';
import { NEEDS } from '@/lib/graph/relations';
import { messageSchema } from '@/lib/model/message-schema';
import { exactRefSchema, refSchema } from '@/lib/model/ref-schema';
import { ROLES } from '@/lib/model/role';
import { leakReportSchema } from './leak-report';

// Plans are printed as JSON and stored in journals: add fields freely, but rename and remove none.

const waitSchema = z.object({
  /** The step that must be gone first. */
  uid: z.string(),
  reason: z.enum([
    ...NEEDS,
    'in-order',
    'user',
    'replay',
    'child',
    'content',
    'operated',
    'owner',
    'namespace',
    'rule',
    'pruned',
    'sync-wave',
    'manager',
    'node',
  ]),
  /** The need is a guess from the name of a field. */
  inferred: z.boolean().optional(),
  /** What is needed is another part of this step's stack, not the step itself. */
  indirect: z.boolean().optional(),
});

export const OVERRIDES = [
  'keep-marks',
  'guard-rails',
  'missing-controller',
  'deletion-protection',
  'unseen-users',
  'references',
  'unmarked',
  'in-progress',
  'rehearsal',
] as const;
const overrideSchema = z.enum(OVERRIDES);

const externalSchema = z.object({
  name: z.string(),
  /** `unknown` comes with `why`: nothing says what a finalizer does, or a run did not see it done. */
  fate: z.enum(['destroyed', 'kept', 'unknown']),
  why: z.string().optional(),
  /** What it is, such as `load balancer`. Objects that give the same type and ID stand for one thing. */
  type: z.string().optional(),
  /** How much it can hold, if the object says. */
  sizeBytes: z.number().optional(),
  holdsData: z.boolean().optional(),
  /** Whether the cloud copies the data before it deletes it. Absent if the object does not say. */
  finalSnapshot: z.boolean().optional(),
});

export const stepSchema = z.object({
  ref: exactRefSchema,
  role: z.enum(ROLES),
  /** From 1. No step waits for a wave: each starts as soon as its own waits are over. */
  wave: z.number(),
  /**
   * - `delete`: Teardown deletes it.
   * - `cascade`: it goes with its owners or its manager, and Teardown deletes it rather than wait for the collector.
   * - `sweep`: the namespace controller removes it.
   * - `reclaim`: a volume that its provisioner destroys once its claim is gone.
   * - `tool`: the record of a release, which its own tool uninstalls.
   * - `uninstall`: that tool deletes it. If the tool leaves it, so does Teardown.
   */
  method: z.enum(['delete', 'cascade', 'sweep', 'reclaim', 'tool', 'uninstall']),
  /** For the method `tool`: who uninstalls which release. */
  tool: z.object({ name: z.string(), release: z.string() }).optional(),
  /** The UID of the step that made it or holds it. */
  parent: z.string().optional(),
  waitsFor: z.array(waitSchema),
  external: externalSchema.optional(),
  /** It is paused while its children are removed one by one. */
  pause: z.boolean().optional(),
  /** A refused delete recorded on it is cleared, because a Usage would replay it too early. */
  disarm: z.boolean().optional(),
  /** A refused delete recorded on it may stay, because its Usages go only when it may go. */
  replayHeld: z.boolean().optional(),
  /** Deleting this step frees a replay of these, so they must be paused or disarmed first. */
  holds: z.array(z.string()).optional(),
  /** Managers that have to be suspended before it goes, from the top down. They need not be in the plan. */
  suspends: z.array(exactRefSchema).optional(),
  /** The blockers that a person overrode for it. */
  overrides: z.array(overrideSchema).optional(),
  /** It is deleted with the policy Orphan, so its dependents stay. */
  orphans: z.boolean().optional(),
  /** Its manager was not found, so the run watches a little longer for it to come back. */
  mayReturn: z.boolean().optional(),
  /** It provides nodes to a cluster that is being emptied, and may go only while no controller runs on them. */
  runsNoController: z.boolean().optional(),
  /** How long its kind took to go in earlier runs on this cluster. Absent if none has timed it. */
  expectedMs: z.number().optional(),
});

const noteFields = {
  message: messageSchema,
  /** What a person can do about it. */
  hint: messageSchema.optional(),
  subject: refSchema.optional(),
  cause: refSchema.optional(),
  /** Steps that its reader may not see were left out, so every count is too low. */
  hidesSteps: z.literal(true).optional(),
};

export const blockerSchema = z.object({
  code: z.enum([
    'outside-user',
    'protected',
    'paused',
    'live-parent',
    'replay',
    'cycle',
    'forbidden',
    'unread',
    'grown',
    'too-many',
    'excluded',
    'managed',
    'keep-mark',
    'guard-rail',
    'pending-delete',
    'missing-controller',
    'deletion-protection',
    'kept-inside-destroyed',
    'unsupported-policies',
    'unseen-users',
    'unmarked',
    'in-progress',
    'rehearsal',
  ]),
  ...noteFields,
  /** Adding this to the targets lifts the blocker. */
  include: refSchema.optional(),
  /** The option `includeUsers` lifts it too. */
  includeUsers: z.boolean().optional(),
  /** The option `suspendManagers` lifts it, by suspending these. */
  suspend: z.array(refSchema).optional(),
  /** Adding this to the option `override` lifts it. */
  override: overrideSchema.optional(),
  /** Tearing this down by itself, in a plan of its own, lifts the blocker. */
  separately: refSchema.optional(),
});

const warningSchema = z.object({
  code: z.enum([
    'absent',
    'leftovers',
    'unread',
    'outside-reference',
    'order-not-kept',
    'protection-lost',
    'kept-inside-destroyed',
    'deletion-protection',
    'provider-unhealthy',
    'usage-ineffective',
    'manager-unknown',
    'may-return',
    'other-cluster',
    'left-behind',
    'left-by-tool',
    'stuck',
    'rehearsal',
  ]),
  ...noteFields,
  /** For `stuck`: the finding that says why. */
  finding: z.object({ id: z.string(), code: z.string() }).optional(),
});

const verdictSchema = z.object({
  /**
   * - `clean`: all of it went, and nothing was harmed.
   * - `warned`: something is stuck or goes wrong that the plan did not cause, and its warnings say what.
   * - `harmful`: the plan itself did harm, which blocks it unless that is overridden.
   * - `skipped`: it was not played.
   */
  status: z.enum(['clean', 'warned', 'harmful', 'skipped']),
  message: messageSchema,
});

const selectionSchema = z.discriminatedUnion('type', [
  /** All that stands for something outside the cluster. `name` has to be the name of the cluster in use. */
  z.object({
    type: z.literal('cluster'),
    name: z.string().min(1),
    /** These stay, with all that they hold and need. */
    exclude: z.array(refSchema).optional(),
  }),
  z.object({ type: z.literal('release'), name: z.string().min(1), namespace: z.string().min(1) }),
]);

export const planOptionsSchema = z.object({
  /** What was asked for as a whole. Its objects are among the targets. */
  select: selectionSchema.optional(),
  includeUsers: z.boolean().optional(),
  inOrder: z.boolean().optional(),
  suspendManagers: z.boolean().optional(),
  override: z.array(overrideSchema).optional(),
});

export const planSchema = z.object({
  id: z.string(),
  cluster: z.object({ id: z.string(), name: z.string() }),
  targets: z.array(refSchema),
  options: planOptionsSchema,
  /** The search that found the targets, so that the same search finds this run after they are gone. */
  selection: z.string().optional(),
  /** All that will go, cascades included, in order. */
  removes: z.array(stepSchema),
  blockers: z.array(blockerSchema),
  warnings: z.array(warningSchema),
  /** How its rehearsal ended. A plan that is empty, or blocked already, has none. */
  verdict: verdictSchema.optional(),
  /** For a whole cluster: what would still be left in the cloud afterwards. */
  leakReport: leakReportSchema.optional(),
});

export type Wait = z.infer<typeof waitSchema>;
export type Override = z.infer<typeof overrideSchema>;
export type External = z.infer<typeof externalSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Blocker = z.infer<typeof blockerSchema>;
export type Warning = z.infer<typeof warningSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
export type Selection = z.infer<typeof selectionSchema>;
export type PlanOptions = z.infer<typeof planOptionsSchema>;
export type Plan = z.infer<typeof planSchema>;

/** What the graph alone decides. A Plan also has an id, and is bound to a cluster. */
export type Outline = Pick<Plan, 'removes' | 'blockers' | 'warnings'>;
