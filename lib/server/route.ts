import type * as z from 'zod';
import { messageOf } from '@/lib/model/problem';
import { admit, admitChange } from './admission';
import { errorResponse, jsonInSlices } from './answers';
import { readInput } from './api/input';
import type { Operation } from './api/operation';
import { OPERATIONS, type OperationId } from './api/operations';
import { currentApp, type App } from './app';
import { actorOn, writeAudit, type AuditDetails, type AuditEntry } from './audit';
import { refuseOtherCluster } from './intended-cluster';
import { isTooManyRequests } from './limits';
import { asVisibleTo, type VisibleSource } from './visibility/visible-source';
import type { Viewer } from './viewer';

export interface RouteContext {
  app: App;
  request: Request;
  params: Record<string, string>;
  viewer: Viewer;
  /** The source that the request names, as this viewer may see it. */
  opened: VisibleSource;
  /** Adds to the audit line of a change. */
  audit: (details: AuditDetails) => void;
}

/** What the schema of one part of an operation gives, or `Otherwise` if it has none. */
type Parsed<Id extends OperationId, Part extends keyof Operation, Otherwise = undefined> =
  (typeof OPERATIONS)[Id] extends Record<Part, infer Schema extends z.ZodType> ? z.output<Schema> : Otherwise;

/** A request for one operation, with its input parsed. */
export interface Call<Id extends OperationId> extends RouteContext {
  query: Parsed<Id, 'query'>;
  headers: Parsed<Id, 'headers'>;
  body: Parsed<Id, 'body'>;
}

/** A value to send as JSON, or a Response for a file or a stream. */
type Answer<Id extends OperationId> = Parsed<Id, 'answer', Response>;

type Handler<Id extends OperationId> = (call: Call<Id>) => Answer<Id> | Promise<Answer<Id>>;

type NextHandler = (
  request: Request,
  /** A route with no dynamic segment gets no params. */
  context: { params: Promise<Record<string, string> | undefined> },
) => Promise<Response>;

/** Every API route goes through here: access is checked first, then the input, and an error becomes a clear answer. */
export function route<Id extends OperationId>(id: Id, handler: NoInfer<Handler<Id>>): NextHandler {
  const operation: Operation = OPERATIONS[id];
  const { change } = operation;
  return async (request, segments) => {
    const app = currentApp();
    const params = (await segments.params) ?? {};
    const line: Omit<AuditEntry, 'action'> = {
      user: null,
      run: change?.startsWith('run.') ? params.id : undefined,
    };
    const audit = (details: Partial<AuditEntry>): void => void Object.assign(line, details);
    try {
      const visitor = await app.access.identify(request);
      if (visitor) audit({ user: visitor.name, groups: visitor.person?.groups });
      const viewer = await admit(app, request, visitor);
      const whole = await app.sources.open(new URL(request.url).searchParams.get('source'), request);
      // The token's holder at this machine acts as the kubeconfig's user.
      audit(viewer.mayChange ? actorOn(whole, viewer.person) : { source: whole.id });
      refuseOtherCluster(request, whole);
      if (change) await admitChange(change, app, viewer, whole);
      const opened = await asVisibleTo(app, viewer, whole);
      const input = await readInput(operation, request);
      const call = { app, request, params, viewer, opened, audit, ...input } as Call<Id>;
      const result: unknown = await handler(call);
      if (change) writeAudit({ ...line, action: change });
      return result instanceof Response ? result : await jsonInSlices(result);
    } catch (error) {
      // A flood must not become a flood of lines.
      if (change && !isTooManyRequests(error))
        writeAudit({ ...line, action: change, error: messageOf(error) });
      return errorResponse(error, app.signIn && '/auth/sign-in');
    }
  };
}
