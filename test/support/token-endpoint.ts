import type http from 'node:http';
import https from 'node:https';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { listening } from './proxies';

/** Percent-encoding changes both. */
export const ODD_CLIENT = { id: 'urn:my app/1', secret: 'a+b/c=%41 &é:~' };

const base64url = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** An unsigned ID token. */
export const idToken = (sub: string, seconds: number) =>
  `${base64url({ alg: 'none' })}.${base64url({ sub, exp: Math.floor(Date.now() / 1000) + seconds })}.c2ln`;

export interface EndpointOptions {
  client?: { id: string; secret?: string };
  /** How it reads Basic credentials, if it takes them at all. */
  basic?: 'decoded' | 'raw' | 'refused';
  takesForm?: boolean;
  tls?: { cert: string; key: string };
  /** Overrides fields of a successful answer. */
  answer?: object;
}

/** An identity provider on loopback whose refresh tokens, `refresh-0` and so on, are good for one use. */
export async function startTokenEndpoint(options: EndpointOptions = {}) {
  const { client = ODD_CLIENT, basic = 'decoded', takesForm = true, tls, answer } = options;
  const seen = { refreshes: 0, requests: 0 };

  function credentialsIn(authorization: string | undefined, form: URLSearchParams) {
    if (!authorization)
      return takesForm ? [form.get('client_id'), form.get('client_secret') ?? undefined] : [];
    if (basic === 'refused' || form.has('client_id')) return [];
    const parts = atob(authorization.slice('Basic '.length)).split(':');
    return basic === 'raw' ? parts : parts.map((part) => decodeURIComponent(part.replaceAll('+', ' ')));
  }

  async function handle(request: http.IncomingMessage, response: http.ServerResponse) {
    const reply = (status: number, body: object) =>
      void response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (request.method === 'GET') return reply(200, { issuer, token_endpoint: `${issuer}/token` });
    seen.requests += 1;
    if (!request.headers['content-length']) return reply(411, {});
    const form = new URLSearchParams(await text(request));
    const [id, secret] = credentialsIn(request.headers.authorization, form);
    if (id !== client.id || secret !== client.secret) return reply(401, { error: 'invalid_client' });
    if (form.get('refresh_token') !== `refresh-${seen.refreshes}`)
      return reply(400, { error: 'invalid_grant', error_description: 'Token is not active' });
    seen.refreshes += 1;
    const tokens = {
      id_token: idToken(`id-${seen.refreshes}`, 600),
      refresh_token: `refresh-${seen.refreshes}`,
    };
    reply(200, { access_token: 'unused', token_type: 'Bearer', ...tokens, ...answer });
  }

  const { port, close } = await listening(tls ? https.createServer(tls, handle) : createServer(handle));
  const issuer = `${tls ? 'https' : 'http'}://127.0.0.1:${port}`;
  onTestFinished(close);
  return { issuer, seen, close };
}
