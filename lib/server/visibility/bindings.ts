import * as z from 'zod';
import { isApiError } from '@/lib/cluster/api-error';
import type { Cluster } from '@/lib/cluster/cluster';
import type { Person } from '@/lib/model/person';

const ROLE_BINDING = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'RoleBinding' };

const bindingSchema = z.object({
  metadata: z.object({ namespace: z.string() }),
  subjects: z.array(z.object({ kind: z.string(), name: z.string() })).nullish(),
});

/** Whether a RoleBinding in the namespace might name the person. */
export type IsBound = (person: Person, namespace: string) => boolean;

/**
 * Most people have rights in few namespaces, and the bindings say which are worth asking about.
 * They only ever rule a namespace out: what is allowed is always the API server's own answer.
 */
export async function readBindings(cluster: Cluster): Promise<IsBound> {
  const bound = new Set<string>();
  try {
    for (const binding of await cluster.list(ROLE_BINDING)) {
      const { metadata, subjects } = bindingSchema.parse(binding);
      for (const { kind, name } of subjects ?? []) bound.add(`${metadata.namespace}/${kind}/${name}`);
    }
  } catch (error) {
    if (isApiError(error, 403)) return () => true;
    throw error;
  }
  return ({ user, groups }, namespace) =>
    bound.has(`${namespace}/User/${user}`) ||
    [...groups, 'system:authenticated'].some((group) => bound.has(`${namespace}/Group/${group}`));
}
