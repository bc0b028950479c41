import * as z from 'zod';
import type { ListRights } from '../cluster';
import type { Requester } from './api-client';

/** A review has to name a namespace. None can have this name, so only cluster-wide rules apply in it. */
const NO_NAMESPACE = 'kube-teardown.none';

const words = z
  .array(z.string())
  .nullish()
  .transform((list) => list ?? []);

const rule = z.object({ verbs: words, apiGroups: words, resources: words, resourceNames: words });

const review = z.object({
  status: z.object({
    resourceRules: z.array(rule).nullish(),
    incomplete: z.boolean(),
  }),
});

export async function listRights(client: Requester, namespace = NO_NAMESPACE): Promise<ListRights> {
  const { status } = review.parse(
    await client.json({
      method: 'POST',
      path: '/apis/authorization.k8s.io/v1/selfsubjectrulesreviews',
      body: { spec: { namespace } },
    }),
  );
  const rules = (status.resourceRules ?? [])
    .filter(({ verbs }) => verbs.includes('list') || verbs.includes('*'))
    .filter(({ resourceNames }) => resourceNames.length === 0)
    .map(({ apiGroups, resources }) => ({ apiGroups, resources }));
  return { rules, isComplete: !status.incomplete };
}
