import * as z from 'zod';
import { flag, maybe, pointer, text, texts } from '../fields';

/** The allowlist's part for Argo CD and Flux. Sources, values and substitutions are not in it. */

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

export const managerSpec = {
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
  suspend: flag,
  prune: flag,
  releaseName: text,
  targetNamespace: text,
  uninstall: maybe(z.object({ deletionPropagation: text })),
  driftDetection: maybe(z.object({ mode: text })),
  serviceAccountName: text,
  kubeConfig: maybe(z.object({ secretRef: maybe(z.object({ name: text })) })),
  dependsOn: maybe(z.array(pointer)),
  /** Not a field of the object: the identity of a provider-kubernetes Object's manifest. */
  manifestRef: maybe(pointer),
  /** Not a field of the object: a provider-kubernetes config connects to the cluster that it is in. */
  isInCluster: flag,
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

export const managerStatus = {
  resources: maybe(z.array(syncedResource)),
  controllerNamespace: text,
  history: maybe(z.array(z.object({ name: z.string(), namespace: z.string() }))),
  operationState: maybe(z.object({ phase: text })),
  inventory: maybe(z.object({ entries: maybe(z.array(z.object({ id: z.string(), v: text }))) })),
  lastHandledReconcileAt: text,
};

/** Of an Application, all that matters is whether it has one: a sync was asked for, and has not ended. */
export const operation = maybe(z.object({}));
