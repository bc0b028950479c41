import * as z from 'zod';
import { isApiError, isTransient } from '../api-error';
import type { ClusterIdentity } from '../cluster';
import type { ApiRequest, Requester } from './api-client';
import type { KubeContext } from './kube-context';

const namespaceSchema = z.object({ metadata: z.object({ uid: z.string() }) });
const reviewSchema = z.object({ status: z.object({ userInfo: z.object({ username: z.string() }) }) });

export async function identify(client: Requester, context: KubeContext): Promise<ClusterIdentity> {
  const [system, review] = await Promise.all([
    askIfAllowed(client, { path: '/api/v1/namespaces/kube-system' }),
    askIfAllowed(client, {
      method: 'POST',
      path: '/apis/authentication.k8s.io/v1/selfsubjectreviews',
      body: {},
    }),
  ]);
  return {
    // kube-system lives exactly as long as its cluster.
    id: namespaceSchema.safeParse(system).data?.metadata.uid ?? context.server,
    name: context.name,
    server: context.server,
    user: reviewSchema.safeParse(review).data?.status.userInfo.username ?? `the user of ${context.name}`,
    defaultNamespace: context.namespace,
  };
}

/** A narrow role or an old server may refuse either question, and that is no reason to stop. */
async function askIfAllowed(client: Requester, request: ApiRequest): Promise<unknown> {
  try {
    return await client.json(request);
  } catch (error) {
    if (isApiError(error) && !isTransient(error)) return undefined;
    throw error;
  }
}
