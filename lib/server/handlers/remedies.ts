import * as z from 'zod';
import { noJournal, type Outcome } from '@/lib/run/remedies/journal';
import { readJson, type RouteContext } from '../route';

const remedyRequest = z.object({
  findingId: z.string().min(1).max(200),
  remedyId: z.string().min(1).max(1000),
  /** The UIDs of the remedy's `objects`, as they were shown. */
  uids: z.array(z.string()).min(1),
  confirmation: z.string().optional(),
  /** The `uid` parameters with which the finding was asked for, if any. */
  targets: z.array(z.string()).optional(),
});

export type RemedyRequest = z.infer<typeof remedyRequest>;

export interface RemedyResponse {
  /** One for each object that the remedy still covers. */
  outcomes: Outcome[];
}

/** The request only picks a remedy. What that does is worked out again here, from the graph as it is now. */
export async function postRemedy({ app, request, opened, audit }: RouteContext): Promise<RemedyResponse> {
  const { targets, ...approval } = await readJson(request, remedyRequest);
  const journal = opened.type === 'live' ? app.state.remedies : noJournal;
  audit({ finding: approval.findingId, remedy: approval.remedyId });
  return { outcomes: await opened.applyRemedy(approval, targets, journal) };
}
