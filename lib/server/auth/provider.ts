import * as oidc from 'openid-client';
import { requestToken, type OAuthClient } from '@/lib/cluster/kube/token-request';
import { isRecord } from '@/lib/model/kube-object';
import { messageOf, Problem } from '@/lib/model/problem';
import { isLoopback } from '../access';

export interface ProviderSettings {
  issuer: URL;
  clientId: string;
  clientSecret?: string;
}

const TIMEOUT_SECONDS = 10;

export async function discoverProvider({
  issuer,
  clientId,
  clientSecret,
}: ProviderSettings): Promise<oidc.Configuration> {
  const isPlain = issuer.protocol !== 'https:';
  if (isPlain && !isLoopback(issuer.hostname))
    throw new Problem('bad-request', `The issuer ${issuer.href} has to use https, unless it is on loopback.`);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- The mark is only a warning, and this is loopback.
  const plainHttp = isPlain ? [oidc.allowInsecureRequests] : [];
  try {
    const provider = await oidc.discovery(issuer, clientId, undefined, oidc.None(), {
      timeout: TIMEOUT_SECONDS,
      // By default the library trusts TLS, and does not check an ID token's signature.
      execute: [...plainHttp, oidc.enableNonRepudiationChecks],
    });
    provider[oidc.customFetch] = authenticatingFetch({
      id: clientId,
      secret: clientSecret,
      methods: provider.serverMetadata().token_endpoint_auth_methods_supported,
    });
    return provider;
  } catch (error) {
    throw new Problem(
      'unreachable',
      `The issuer ${issuer.href} cannot be used: ${reasonOf(error)}.`,
      'Check that it serves /.well-known/openid-configuration, with this same URL as its "issuer". For a private CA, set NODE_EXTRA_CA_CERTS.',
    );
  }
}

/** The library's own Basic authentication also encodes the dots and dashes of a client ID, which Google refuses. */
function authenticatingFetch(client: OAuthClient): oidc.CustomFetch {
  return (url, { body, ...request }) => {
    if (!(body instanceof URLSearchParams)) return fetch(url, request);
    return requestToken(client, body, (form, headers) =>
      fetch(url, { ...request, body: form, headers: { ...request.headers, ...headers } }),
    );
  };
}

/** The provider's own words, or else the innermost cause. Neither holds a token. */
export function reasonOf(error: unknown): string {
  const {
    error: code,
    error_description: description,
    cause,
  } = isRecord(error) ? error : ({} as Record<string, unknown>);
  const refusesClient = 'it does not accept the client ID and secret';
  if (error instanceof oidc.WWWAuthenticateChallengeError) return refusesClient;
  if (typeof code === 'string') {
    const reason = typeof description === 'string' ? `${description} (${code})` : code;
    return code === 'invalid_client' ? `${refusesClient}: ${reason}` : reason;
  }
  if (cause instanceof Response) return `it answered ${cause.status}`;
  return cause instanceof Error ? reasonOf(cause) : messageOf(error);
}
