import * as z from 'zod';
import { defineFields, flag, maybe, message, pointer, text, texts } from '@/lib/model/fields';
import { keepReferences } from '@/lib/model/references';
import { withDigests } from './digests';
import { ANNOTATION } from './marks';
import { switchFields } from './switches';

const references = maybe(z.unknown().transform((value) => keepReferences(value)));
const usageEnd = z.object({ apiVersion: z.string(), kind: z.string(), resourceRef: maybe(pointer) });

const usageSpec = { of: maybe(usageEnd), by: maybe(usageEnd), reason: message, replayDeletion: flag };

const compositionSpec = {
  resourceRef: maybe(pointer),
  resourceRefs: maybe(z.array(pointer)),
  crossplane: maybe(z.object({ resourceRefs: maybe(z.array(pointer)) })),
  claimRef: maybe(pointer),
  compositeDeletePolicy: text,
  writeConnectionSecretToRef: maybe(pointer),
  claimNames: maybe(z.object({ kind: z.string(), plural: text })),
};

const managedSpec = {
  providerConfigRef: maybe(pointer),
  deletionPolicy: text,
  managementPolicies: texts,
  forProvider: references,
  ...switchFields,
  references: maybe(z.array(z.object({ dependsOn: maybe(pointer), patchesFrom: maybe(pointer) }))),
  /** Not a field of the object: the identity of a provider-kubernetes Object's manifest. */
  manifestRef: maybe(pointer),
};

const configSpec = {
  credentials: references,
  identity: references,
  tls: references,
  /** Not a field of the object: a provider-kubernetes config connects to the cluster that it is in. */
  isInCluster: flag,
};

export const { fields, specOf, topOf } = defineFields({
  annotations: Object.values(ANNOTATION),
  spec: { ...usageSpec, ...compositionSpec, ...managedSpec, ...configSpec },
  // Of a ProviderConfigUsage.
  top: { providerConfigRef: maybe(pointer), resourceRef: maybe(pointer) },
  digest: withDigests,
});
