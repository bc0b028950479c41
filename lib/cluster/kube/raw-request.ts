import { once } from 'node:events';
import http from 'node:http';
import type { Socket } from 'node:net';
import type { Readable } from 'node:stream';

export interface RawRequest {
  method: string;
  path: string;
  headers: http.OutgoingHttpHeaders;
  body?: string;
  signal: AbortSignal;
}

export interface RawResponse {
  status: number;
  headers: http.IncomingHttpHeaders;
  body: Readable;
}

export async function sendOnSocket(
  socket: Socket,
  server: string,
  request: RawRequest,
): Promise<RawResponse> {
  const { method, path, body, signal } = request;
  const headers = { ...request.headers, host: new URL(server).host };
  const outgoing = http.request({ method, path, headers, signal, createConnection: () => socket });
  // Once there is a response, its body reports the error.
  outgoing.on('error', () => undefined).end(body);
  const [response] = (await once(outgoing, 'response')) as [http.IncomingMessage];
  return { status: response.statusCode ?? 0, headers: response.headers, body: response };
}
