import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { messageOf, Problem } from '@/lib/model/problem';
import { admit, admitChange } from './admission';
import { errorResponse, json } from './answers';
import { currentApp, type App } from './app';
import { actorOn, writeAudit, type AuditDetails, type AuditEntry, type Change } from './audit';
import { refuseOtherCluster } from './intended-cluster';
import { isTooManyRequests } from './limits';
import { asVisibleTo, type VisibleSource } from './visibility/visible-source';
import type { Viewer } from './viewer';

export interface RouteContext {
  app: App;
  request: Request;
  query: URLSearchParams;
  params: Record<string, string>;
  viewer: Viewer;
  /** The source that the request names, as this viewer may see it. */
  opened: VisibleSource;
  /** Adds to the audit line of a change. */
  audit: (details: AuditDetails) => void;
}

/** Returns a Response, or a value to send as JSON. */
type Handler = (context: RouteContext) => unknown;

type NextHandler = (
  request: Request,
  /** A route with no dynamic segment gets no params. */
  context: { params: Promise<Record<string, string> | undefined> },
) => Promise<Response>;

const MAX_BODY_BYTES = 1024 * 1024;

/** Every API route goes through here: access is checked first, and an error becomes a clear answer. */
export function route(handler: Handler): NextHandler {
  return guarded(handler);
}

/** For a route that changes a cluster, or what the server stores. Done or refused, it is one audit line. */
export function changingRoute(change: Change, handler: Handler): NextHandler {
  return guarded(handler, change);
}

function guarded(handler: Handler, change?: Change): NextHandler {
  return async (request, segments) => {
    const app = currentApp();
    const params = (await segments.params) ?? {};
    const query = new URL(request.url).searchParams;
    const line: Omit<AuditEntry, 'action'> = {
      user: null,
      run: change?.startsWith('run.') ? params.id : undefined,
    };
    const audit = (details: Partial<AuditEntry>): void => void Object.assign(line, details);
    try {
      const visitor = await app.access.identify(request);
      if (visitor) audit({ user: visitor.name, groups: visitor.person?.groups });
      const viewer = await admit(app, request, visitor);
      const whole = await app.sources.open(query.get('source'), request);
      // The token's holder at this machine acts as the kubeconfig's user.
      audit(viewer.mayChange ? actorOn(whole, viewer.person) : { source: whole.id });
      refuseOtherCluster(request, whole);
      if (change) await admitChange(change, app, viewer, whole);
      const opened = await asVisibleTo(app, viewer, whole);
      const result: unknown = await handler({ app, request, query, params, viewer, opened, audit });
      if (change) writeAudit({ ...line, action: change });
      return result instanceof Response ? result : json(result);
    } catch (error) {
      // A flood must not become a flood of lines.
      if (change && !isTooManyRequests(error))
        writeAudit({ ...line, action: change, error: messageOf(error) });
      return errorResponse(error, app.signIn && '/auth/sign-in');
    }
  };
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, 5)
    .map((issue) => `${toDotPath(issue.path) || 'body'}: ${issue.message}`);
  throw new Problem('bad-request', `The request is malformed. ${faults.join('; ')}.`);
}

export async function readBytes(
  request: Request,
  mostBytes: number,
  tooLarge = (): Problem =>
    new Problem('too-large', `The request body is over the limit of ${mostBytes} bytes.`),
): Promise<Buffer> {
  if (Number(request.headers.get('content-length')) > mostBytes) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > mostBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readJson<Schema extends z.ZodType>(
  request: Request,
  schema: Schema,
): Promise<z.output<Schema>> {
  const text = (await readBytes(request, MAX_BODY_BYTES)).toString('utf8');
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    throw new Problem('bad-request', 'The request body is not JSON.');
  }
  return parseInput(schema, body);
}
