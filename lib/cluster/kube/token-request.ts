import * as z from 'zod';

export interface OAuthClient {
  id: string;
  secret?: string;
  /** The provider's `token_endpoint_auth_methods_supported`. */
  methods?: readonly string[];
}

type Post = (form: URLSearchParams, headers: Record<string, string>) => Promise<Response>;

const refusalSchema = z.object({ error: z.string() });

/**
 * Posts a grant to a token endpoint. Providers disagree on whether Basic credentials are percent-encoded, and some
 * accept only the method that the client was registered with. So this does what kubectl's OAuth library does: it tries
 * Basic, and then sends the secret in the form.
 */
export async function requestToken(
  client: OAuthClient,
  grant: URLSearchParams,
  post: Post,
): Promise<Response> {
  const { id, secret, methods } = client;
  const form = new URLSearchParams(grant);
  form.delete('client_id');
  if (secret && (methods?.includes('client_secret_basic') ?? true)) {
    // This leaves - . _ ~ as they are, so usual IDs and secrets read the same whether or not they are decoded.
    const credentials = btoa(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`);
    const response = await post(new URLSearchParams(form), { authorization: `Basic ${credentials}` });
    if (!(await refusesClient(response))) return response;
  }
  form.set('client_id', id);
  if (secret) form.set('client_secret', secret);
  return post(form, {});
}

/** A grant that was itself refused is never sent again, because a provider may take that for a stolen one. */
async function refusesClient(response: Response): Promise<boolean> {
  if (![400, 401, 403].includes(response.status)) return false;
  const body: unknown = await response
    .clone()
    .json()
    .catch(() => undefined);
  return refusalSchema.safeParse(body).data?.error !== 'invalid_grant';
}
