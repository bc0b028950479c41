import * as z from 'zod';
import { messageSchema } from '@/lib/model/message-schema';
import { exactRefSchema, refSchema } from '@/lib/model/ref-schema';
import { blockerSchema, planOptionsSchema, planSchema, stepSchema } from '@/lib/plan/plan';
import { runStatus, stepState } from './events';

// Apart from run.ts, which the browser loads, and which would bring zod along.

export const runStepSchema = stepSchema.extend({
  state: stepState,
  /** What it waits for, or the cluster's own words on why it is stuck. */
  detail: messageSchema.optional(),
  paused: z.boolean().optional(),
  /** It waits because the cluster refused a request. */
  refused: z.boolean().optional(),
  /** Its delete may have been sent, and nothing has been seen to come of it. */
  unconfirmed: z.boolean().optional(),
  /** It was stuck, or the run stopped while it was going, so its time says nothing of its kind. */
  heldUp: z.boolean().optional(),
  /** What a person has to run, because the step's tool is not installed. */
  command: z.string().optional(),
  startedAt: z.string().optional(),
  goneAt: z.string().optional(),
});

export const suspensionSchema = z.object({
  ref: exactRefSchema,
  /** The command that lifts it. */
  resume: z.string(),
});

export const runSchema = z.object({
  id: z.string(),
  cluster: planSchema.shape.cluster,
  targets: z.array(refSchema),
  selection: z.string().optional(),
  /** What was asked for as a whole. */
  select: planOptionsSchema.shape.select,
  warnings: planSchema.shape.warnings,
  actor: z.string(),
  status: runStatus,
  message: messageSchema.optional(),
  blockers: z.array(blockerSchema),
  startedAt: z.string(),
  endedAt: z.string().optional(),
  /** How much of the time since its start it spent stopped, before it was resumed or cancelled. */
  stoppedMs: z.number().optional(),
  steps: z.array(runStepSchema),
  /** The managers that it holds suspended, innermost first. A finished run leaves them so. */
  suspended: z.array(suspensionSchema).optional(),
});

/** A pause or suspension that a cancel would lift, and what its object would then make again. */
export const unpausingSchema = z.object({
  ref: exactRefSchema,
  recreates: z.array(refSchema),
  /** For an object that is already deleted: the children that would then go at once, in no order. */
  releases: z.array(refSchema).optional(),
});

export const countsSchema = z.object({
  gone: z.number(),
  stuck: z.number(),
  /** Objects that are gone, and of which it is not known what became of what they stood for. */
  unknown: z.number(),
  total: z.number(),
});

export const runSummarySchema = runSchema
  .omit({ steps: true, warnings: true, blockers: true, suspended: true })
  .extend(countsSchema.shape);
