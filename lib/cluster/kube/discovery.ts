import * as z from 'zod';
import type { Kind } from '@/lib/model/kind';
import { messageOf } from '@/lib/model/problem';
import { typeKey } from '@/lib/model/ref';
import { isApiError } from '../api-error';
import type { Discovery } from '../cluster';
import type { Requester } from './api-client';

const AGGREGATED = ['v2', 'v2beta1']
  .map((version) => `application/json;g=apidiscovery.k8s.io;v=${version};as=APIGroupDiscoveryList`)
  .concat('application/json')
  .join(',');

const names = z
  .array(z.string())
  .nullish()
  .transform((list) => list ?? []);

const aggregatedResource = z.object({
  resource: z.string(),
  responseKind: z.object({ kind: z.string() }).nullish(),
  scope: z.string(),
  singularResource: z.string().default(''),
  verbs: names,
  shortNames: names,
  categories: names,
});

const aggregatedList = z.object({
  items: z.array(
    z.object({
      metadata: z.object({ name: z.string().default('') }).default({ name: '' }),
      versions: z
        .array(
          z.object({
            version: z.string(),
            freshness: z.string().optional(),
            resources: z.array(aggregatedResource).default([]),
          }),
        )
        .default([]),
    }),
  ),
});

const groupVersion = z.object({ groupVersion: z.string() });
const legacyGroups = z.object({
  groups: z.array(
    z.object({ name: z.string(), preferredVersion: groupVersion, versions: z.array(groupVersion) }),
  ),
});

const legacyResources = z.object({
  resources: z.array(
    z.object({
      name: z.string(),
      kind: z.string(),
      singularName: z.string().default(''),
      namespaced: z.boolean(),
      verbs: names,
      shortNames: names,
      categories: names,
    }),
  ),
});

/** Every kind that the server has, once, at the first version that serves it. */
export async function discover(client: Requester): Promise<Discovery> {
  const parts = await Promise.all(['/api', '/apis'].map((path) => discoverUnder(client, path)));
  const kinds = new Map<string, Kind>();
  for (const kind of parts.flatMap((part) => part.kinds)) {
    if (!kinds.has(typeKey(kind))) kinds.set(typeKey(kind), kind);
  }
  return { kinds: [...kinds.values()], failedGroups: parts.flatMap((part) => part.failedGroups) };
}

async function discoverUnder(client: Requester, path: string): Promise<Discovery> {
  const answer = await client.json({ path, accept: AGGREGATED });
  const aggregated = aggregatedList.safeParse(answer);
  if (aggregated.success) return fromAggregated(aggregated.data);
  const core = { name: '', preferredVersion: { groupVersion: 'v1' }, versions: [] };
  return askEachGroup(client, path, path === '/api' ? [core] : legacyGroups.parse(answer).groups);
}

function fromAggregated({ items }: z.infer<typeof aggregatedList>): Discovery {
  const discovery: Discovery = { kinds: [], failedGroups: [] };
  for (const { metadata, versions } of items) {
    for (const { version, freshness, resources } of versions) {
      const apiVersion = metadata.name ? `${metadata.name}/${version}` : version;
      if (freshness === 'Stale') {
        discovery.failedGroups.push({ group: metadata.name, reason: `${apiVersion} does not answer` });
        continue;
      }
      for (const { resource, responseKind, scope, singularResource, ...rest } of resources) {
        if (!responseKind?.kind) continue;
        const { kind } = responseKind;
        const singular = singularResource || kind.toLowerCase();
        discovery.kinds.push({
          apiVersion,
          kind,
          plural: resource,
          singular,
          namespaced: scope === 'Namespaced',
          ...rest,
        });
      }
    }
  }
  return discovery;
}

/** For servers before Kubernetes 1.27, and proxies that hide aggregated discovery. */
async function askEachGroup(
  client: Requester,
  path: string,
  groups: z.infer<typeof legacyGroups>['groups'],
): Promise<Discovery> {
  const failedGroups: Discovery['failedGroups'] = [];
  const asked = groups.flatMap(({ name: group, preferredVersion, versions }) => {
    const apiVersions = new Set([preferredVersion, ...versions].map((version) => version.groupVersion));
    return [...apiVersions].map(async (apiVersion): Promise<Kind[]> => {
      try {
        const { resources } = legacyResources.parse(await client.json({ path: `${path}/${apiVersion}` }));
        return resources
          .filter(({ name }) => !name.includes('/'))
          .map(({ name, singularName, ...rest }) => ({
            apiVersion,
            plural: name,
            singular: singularName || rest.kind.toLowerCase(),
            ...rest,
          }));
      } catch (error) {
        if (!isApiError(error)) throw error;
        failedGroups.push({ group, reason: messageOf(error) });
        return [];
      }
    });
  });
  return { kinds: (await Promise.all(asked)).flat(), failedGroups };
}
