import { refreshTokenGrant } from 'openid-client';
import { describe, expect, it } from 'vitest';
import { discoverProvider, reasonOf } from '@/lib/server/auth/provider';
import { ODD_CLIENT, startTokenEndpoint, type EndpointOptions } from '../../support/token-endpoint';

const GOOGLE_STYLE = { id: '1234-ab_c.apps.googleusercontent.com', secret: 'MADE-UP_se.cr~et' };

async function grant(
  options: EndpointOptions,
  refreshToken = 'refresh-0',
  client = options.client ?? ODD_CLIENT,
) {
  const { issuer, seen } = await startTokenEndpoint({ ...options, answer: { id_token: undefined } });
  const provider = await discoverProvider({
    issuer: new URL(issuer),
    clientId: client.id,
    clientSecret: client.secret,
  });
  const outcome = await refreshTokenGrant(provider, refreshToken).then(() => 'granted', reasonOf);
  return [outcome, seen.requests];
}

describe('client authentication', () => {
  it.for<[string, EndpointOptions, number]>([
    ['does not decode Basic', { client: GOOGLE_STYLE, basic: 'raw', takesForm: false }, 1],
    ['does not decode Basic, for a secret that needs encoding', { basic: 'raw' }, 2],
    ['takes only encoded Basic', { takesForm: false }, 1],
    ['takes the secret only in the form', { basic: 'refused' }, 2],
    ['has a public client', { client: { id: ODD_CLIENT.id } }, 1],
  ])('works with a provider that %s', async ([, options, requests]) => {
    expect(await grant(options)).toEqual(['granted', requests]);
  });

  it('does not send a refused grant again', async () => {
    expect(await grant({}, 'used')).toEqual(['Token is not active (invalid_grant)', 1]);
  });

  it('names a wrong secret', async () => {
    const [outcome] = await grant({}, 'refresh-0', { ...ODD_CLIENT, secret: 'wrong' });
    expect(outcome).toContain('does not accept the client ID and secret');
  });
});
