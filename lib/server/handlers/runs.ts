import * as z from 'zod';
import type { Run, RunSummary, Unpausing } from '@/lib/run/run';
import { eventStream } from '../event-stream';
import { parseInput, readJson, type RouteContext } from '../route';

const runRequest = z.object({ planId: z.string().min(1).max(200) });
const resumption = z.object({ 'Last-Event-ID': z.coerce.number().int().nonnegative() });

export async function listRuns({ opened }: RouteContext): Promise<{ runs: RunSummary[] }> {
  return { runs: await opened.teardowns.list() };
}

export async function startRun({ request, opened, audit }: RouteContext): Promise<{ id: string }> {
  const { planId } = await readJson(request, runRequest);
  audit({ run: planId });
  return { id: await opened.teardowns.start(planId) };
}

export function getRun({ opened, params }: RouteContext): Promise<Run> {
  return opened.teardowns.get(params.id ?? '');
}

/** The journal from the start, or from after `Last-Event-ID`. It ends when the run stops. */
export async function streamRun(context: RouteContext): Promise<Response> {
  const { opened, params, request } = context;
  const header = parseInput(resumption, { 'Last-Event-ID': request.headers.get('last-event-id') ?? 0 });
  const follow = await opened.teardowns.feedOf(params.id ?? '');
  return eventStream(context, ({ send, end }, lastId = header['Last-Event-ID']) =>
    follow(lastId, {
      onEvent: (event) => send({ id: event.seq, data: event }),
      onEnd: end,
    }),
  );
}

export async function previewCancel({ opened, params }: RouteContext): Promise<{ unpauses: Unpausing[] }> {
  return { unpauses: await opened.teardowns.previewCancel(params.id ?? '') };
}

export function cancelRun({ opened, params }: RouteContext): Promise<Run> {
  return opened.teardowns.cancel(params.id ?? '');
}

export function resumeRun({ opened, params }: RouteContext): Promise<Run> {
  return opened.teardowns.resume(params.id ?? '');
}
