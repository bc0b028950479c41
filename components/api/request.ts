import { CLUSTER_HEADER } from '@/lib/model/cluster-header';
import type { ErrorBody } from '@/lib/server/api-types';
import { pinnedCluster } from './pinned-cluster';

const NO_UPSTREAM = [502, 503, 504];

/** What the server said went wrong, or that it said nothing. */
export class RequestError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly hint?: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

export function disconnected(): RequestError {
  return new RequestError(
    'disconnected',
    'Teardown’s server does not answer.',
    'Check that it is still running. This page reconnects by itself.',
  );
}

/** The one door to the server. It rejects with a RequestError and nothing else. */
export async function send(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(() => undefined);
  if (!response) throw disconnected();
  if (response.ok) return response;
  const body: unknown = await response.json().catch(() => undefined);
  const { error } = (body ?? {}) as Partial<ErrorBody>;
  if (!error?.message) throw fromProxy(response.status);
  // The server leads a page from nobody to the sign-in, and then back to this same view.
  if (error.signIn) reloadOnce();
  throw new RequestError(error.code, error.message, error.hint, response.status);
}

/** The server always says what went wrong, so an answer without that comes from something in front of it. */
function fromProxy(status: number): RequestError {
  if (NO_UPSTREAM.includes(status)) return disconnected();
  if (status !== 413)
    return new RequestError('internal', `The server answered ${status}.`, undefined, status);
  return new RequestError(
    'too-large',
    'This is too large for the proxy in front of Teardown.',
    'Compress the file, or have the proxy’s limit on request bodies raised.',
    status,
  );
}

export async function request<Answer>(url: string, init?: RequestInit): Promise<Answer> {
  const response = await send(url, init);
  const body: unknown = await response.json().catch(() => undefined);
  if (body !== undefined) return body as Answer;
  throw new RequestError('internal', 'The server’s answer could not be read.', undefined, response.status);
}

let isReloading = false;

/** Each further call would break off the one under way. */
function reloadOnce(): void {
  if (!isReloading) window.location.reload();
  isReloading = true;
}

/** It names the page's cluster, because a click can come before the page has noticed a restart. */
export function post<Answer>(url: string, body: unknown = {}): Promise<Answer> {
  const cluster = pinnedCluster(new URL(url, window.location.href).searchParams.get('source'));
  const headers = {
    'content-type': 'application/json',
    ...(cluster && { [CLUSTER_HEADER]: encodeURIComponent(cluster.id) }),
  };
  return request(url, { method: 'POST', headers, body: JSON.stringify(body) });
}
