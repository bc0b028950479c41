import { text } from 'node:stream/consumers';
import * as z from 'zod';
import { messageOf, Problem } from '@/lib/model/problem';
import { dial, fileOrData, type TlsSettings } from './dial';
import type { AuthProviderConfig } from './kubeconfig-file';
import { sendOnSocket } from './raw-request';
import { requestToken } from './token-request';

export const REFRESH_TIMEOUT_MS = 20_000;
const MAX_REDIRECTS = 10;

const discoverySchema = z.object({ token_endpoint: z.url() });
const tokensSchema = z.object({ id_token: z.string().nullish(), refresh_token: z.string().nullish() });
const refusalSchema = z.object({ error: z.string(), error_description: z.string().nullish() });

interface Transport {
  tls: TlsSettings;
  signal: AbortSignal;
}

/**
 * Exchanges the refresh token. The API server is the one to verify the ID token: an OpenID library would refuse some
 * answers that kubectl accepts, and the rotated refresh token would be lost with them.
 */
export async function refreshTokens(config: AuthProviderConfig): Promise<z.infer<typeof tokensSchema>> {
  const { 'idp-issuer-url': issuer, 'client-id': id, 'client-secret': secret } = config;
  if (!issuer || !URL.canParse(issuer) || !id) throw new Error('it needs an idp-issuer-url and a client-id');
  const ca = await fileOrData(config['idp-certificate-authority'], config['idp-certificate-authority-data']);
  const transport = { tls: { ca }, signal: AbortSignal.timeout(REFRESH_TIMEOUT_MS) };
  const endpoint = await tokenEndpointOf(issuer, transport);
  const grant = new URLSearchParams({
    grant_type: 'refresh_token',
    refresh_token: config['refresh-token'] ?? '',
  });
  const response = await requestToken({ id, secret: secret ?? undefined }, grant, (form, headers) =>
    send(endpoint, transport, form, headers),
  );
  return read(response, tokensSchema, `${issuer} did not refresh the token`);
}

async function tokenEndpointOf(issuer: string, transport: Transport): Promise<URL> {
  let url = new URL(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`);
  let response = await send(url, transport);
  for (let redirects = 0; response.headers.has('location') && redirects < MAX_REDIRECTS; redirects += 1) {
    url = new URL(response.headers.get('location') ?? '', url);
    response = await send(url, transport);
  }
  return new URL(
    (await read(response, discoverySchema, `${issuer} did not name its token endpoint`)).token_endpoint,
  );
}

async function read<Value>(response: Response, schema: z.ZodType<Value>, failure: string): Promise<Value> {
  const body: unknown = await response.json().catch(() => undefined);
  const answer = schema.safeParse(body);
  if (response.ok && answer.success) return answer.data;
  const refusal = refusalSchema.safeParse(body).data;
  throw new Error(
    `${failure} (${refusal?.error_description ?? refusal?.error ?? `HTTP ${response.status}`})`,
  );
}

/** Node's own `fetch` can take neither a CA nor a proxy. */
async function send(
  url: URL,
  { tls, signal }: Transport,
  form?: URLSearchParams,
  authorization: Record<string, string> = {},
): Promise<Response> {
  const content = form && { 'content-type': 'application/x-www-form-urlencoded' };
  const headers = { accept: 'application/json', 'user-agent': 'kube-teardown', ...content, ...authorization };
  const request = { method: form ? 'POST' : 'GET', path: url.pathname + url.search, headers, signal };
  try {
    const socket = await dial({ server: url.href }, tls, ['http/1.1']);
    const response = await sendOnSocket(socket, url.href, { ...request, body: form?.toString() });
    const {
      status,
      headers: { location },
    } = response;
    const body = await text(response.body);
    if (status === 429 || status >= 500) throw new Error(`it answered ${status}`);
    return new Response(body || null, { status, headers: location ? { location } : {} });
  } catch (error) {
    throw new Problem(
      'unreachable',
      `The identity provider at ${url.origin} cannot be reached to refresh the token: ${messageOf(error)}.`,
      'Check your network, and the idp-issuer-url and idp-certificate-authority in the kubeconfig.',
    );
  }
}
