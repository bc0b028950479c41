import * as z from 'zod';
import { defineFields, flag, maybe, text, texts } from '@/lib/model/fields';
import { ANNOTATION } from './marks';

export const OWN_API_SERVER = /^https:\/\/kubernetes\.default\.svc(\.cluster\.local)?(:443)?\/?$/;

export const automated = z.object({ enabled: flag, prune: flag, selfHeal: flag, allowEmpty: flag });

const deleteOptions = z
  .array(z.string())
  .transform((all) => all.filter((option) => option.startsWith('Delete=')));

const kindPatterns = maybe(z.array(z.object({ group: text, kind: text, name: text })));

/** What an AppProject permits. */
const projectSpec = {
  destinations: maybe(
    z.array(
      z.object({
        namespace: text,
        name: text,
        server: maybe(z.literal('*').or(z.string().regex(OWN_API_SERVER))),
      }),
    ),
  ),
  clusterResourceWhitelist: kindPatterns,
  clusterResourceBlacklist: kindPatterns,
  namespaceResourceWhitelist: kindPatterns,
  namespaceResourceBlacklist: kindPatterns,
};

const syncedResource = z.object({
  group: text,
  version: text,
  kind: z.string(),
  namespace: text,
  name: z.string(),
  status: maybe(z.literal('Synced')),
  hook: flag,
  requiresPruning: flag,
});

/** Sources and values are not kept. */
export const { fields, specOf, statusOf, topOf } = defineFields({
  annotations: Object.values(ANNOTATION),
  spec: {
    ...projectSpec,
    project: text,
    // Any other address could carry credentials.
    destination: maybe(z.object({ name: text, server: maybe(z.string().regex(OWN_API_SERVER)) })),
    syncPolicy: maybe(
      z.object({ automated: maybe(automated), syncOptions: maybe(deleteOptions), applicationsSync: text }),
    ),
    ignoreApplicationDifferences: maybe(
      z.array(z.object({ name: text, jsonPointers: texts, jqPathExpressions: texts })),
    ),
  },
  status: {
    resources: maybe(z.array(syncedResource)),
    operationState: maybe(z.object({ phase: text })),
    controllerNamespace: text,
  },
  // All that matters is whether an Application has one: a sync was asked for, and has not ended.
  top: { operation: maybe(z.object({})) },
});
