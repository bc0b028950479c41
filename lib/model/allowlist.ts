import * as z from 'zod';
import { keepAnnotations } from './annotations';
import { PROTECTION_PATH } from './deletion-protection';
import { amount, compiledOnUse, flag, maybe, pointer, sparse, text, texts } from './fields';
import { keepManagedFields } from './managed-fields';
import { managerSpec, managerStatus, operation } from './managers/fields';
import { maskPasswords } from './passwords';
import { keepReferences } from './references';

/**
 * The only fields that are kept from an object, in the shape that Kubernetes gives them.
 * Everything else is dropped as the object is parsed, so it can reach no page, log or file.
 */

const MAX_MESSAGE_LENGTH = 4000;

const message = maybe(z.string().transform((value) => maskPasswords(value).slice(0, MAX_MESSAGE_LENGTH)));
const references = maybe(z.unknown().transform((value) => keepReferences(value)));

const usageEnd = z.object({ apiVersion: z.string(), kind: z.string(), resourceRef: maybe(pointer) });
const condition = z.object({
  type: z.string(),
  status: text,
  reason: message,
  message,
  lastTransitionTime: text,
});

const ownerReference = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  name: z.string(),
  uid: z.string(),
  controller: flag,
  blockOwnerDeletion: flag,
});

const annotations = z.record(z.string(), z.unknown()).transform(keepAnnotations);

const metadata = z.object({
  name: z.string(),
  namespace: text,
  uid: text,
  resourceVersion: text,
  generation: amount,
  creationTimestamp: text,
  deletionTimestamp: text,
  labels: maybe(z.record(z.string(), z.string())),
  annotations: maybe(annotations),
  finalizers: texts,
  ownerReferences: maybe(z.array(ownerReference)),
  managedFields: maybe(z.unknown().transform(keepManagedFields)),
});

const usageSpec = { of: maybe(usageEnd), by: maybe(usageEnd), reason: message, replayDeletion: flag };

const compositionSpec = {
  resourceRef: maybe(pointer),
  resourceRefs: maybe(z.array(pointer)),
  crossplane: maybe(z.object({ resourceRefs: maybe(z.array(pointer)) })),
  claimRef: maybe(pointer),
  compositeDeletePolicy: text,
  writeConnectionSecretToRef: maybe(pointer),
};

const managedSpec = {
  providerConfigRef: maybe(pointer),
  deletionPolicy: text,
  managementPolicies: texts,
  forProvider: references,
  /** Not a field of the object: the path of the one that switches the cloud's deletion protection on. */
  deletionProtection: maybe(z.string().regex(PROTECTION_PATH)),
  references: maybe(z.array(z.object({ dependsOn: maybe(pointer), patchesFrom: maybe(pointer) }))),
};

const configSpec = { credentials: references, identity: references, tls: references };

const definitionSpec = {
  group: text,
  names: maybe(z.object({ kind: z.string(), plural: text })),
  claimNames: maybe(z.object({ kind: z.string(), plural: text })),
};

const storageSpec = {
  volumes: maybe(z.array(z.object({ persistentVolumeClaim: maybe(z.object({ claimName: z.string() })) }))),
  volumeName: text,
  persistentVolumeReclaimPolicy: text,
  csi: maybe(z.object({ driver: text, volumeHandle: text })),
};

const namespaceSpec = { finalizers: texts };

/** Whether a controller is running: a workload, a Pod's node, a Lease, and the Service behind an API. */
const healthSpec = { replicas: amount, nodeName: text, renewTime: text, service: maybe(pointer) };

const status = sparse({
  conditions: maybe(z.array(condition)),
  phase: text,
  readyReplicas: amount,
  numberReady: amount,
  observedGeneration: amount,
  ...managerStatus,
});

const labelSelector = z.object({
  matchLabels: maybe(z.record(z.string(), z.string())),
  matchExpressions: maybe(z.array(z.object({ key: z.string(), operator: z.string(), values: texts }))),
});

const webhook = z.object({
  name: z.string(),
  failurePolicy: text,
  clientConfig: maybe(z.object({ service: maybe(pointer) })),
  rules: maybe(z.array(z.object({ operations: texts, apiGroups: texts, resources: texts }))),
  namespaceSelector: maybe(labelSelector),
  objectSelector: maybe(labelSelector),
});

const eventFields = {
  involvedObject: maybe(pointer),
  type: text,
  reason: message,
  message,
  lastTimestamp: text,
};

export const keptFields = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  metadata,
  spec: maybe(
    sparse({
      ...usageSpec,
      ...compositionSpec,
      ...managedSpec,
      ...configSpec,
      ...definitionSpec,
      ...storageSpec,
      ...namespaceSpec,
      ...healthSpec,
      ...managerSpec,
    }),
  ),
  status: maybe(status),
  // A ProviderConfigUsage has these two at the top level.
  providerConfigRef: maybe(pointer),
  resourceRef: maybe(pointer),
  operation,
  ...eventFields,
  webhooks: maybe(z.array(webhook)),
  // Of an EndpointSlice.
  endpoints: maybe(z.array(z.object({ conditions: maybe(z.object({ ready: flag })) }))),
});

export const keepFields = compiledOnUse(keptFields);

export type KeptFields = z.infer<typeof keptFields>;
export type Pointer = z.infer<typeof pointer>;
export type UsageEnd = z.infer<typeof usageEnd>;
export type Condition = z.infer<typeof condition>;
export type Webhook = z.infer<typeof webhook>;
export type LabelSelector = z.infer<typeof labelSelector>;
