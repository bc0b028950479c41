import * as z from 'zod';
import { amount, flag, maybe, message, pointer, text, texts, type Shape } from './fields';
import type { ManagedFields } from './managed-fields';
import { labels, someOf, type podFields } from './pod-fields';
import { rbacFields } from './rbac-fields';
import { statusErrorFields } from './status-errors';

/** The fields of Kubernetes' own kinds that are kept, in the shape that Kubernetes gives them. Ecosystems add theirs. */

export const conditionSchema = z.object({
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

export const metadataFields = {
  name: z.string(),
  namespace: text,
  uid: text,
  resourceVersion: text,
  generation: amount,
  creationTimestamp: text,
  deletionTimestamp: text,
  labels,
  finalizers: texts,
  ownerReferences: maybe(z.array(ownerReference)),
};

const storageSpec = {
  storageClassName: text,
  volumeName: text,
  claimRef: maybe(pointer),
  persistentVolumeReclaimPolicy: text,
  driver: text,
  csi: maybe(z.object({ driver: text, volumeHandle: text })),
};

const namespaceSpec = { finalizers: texts };

/** Whether a controller is running: a workload, a Pod's node, a Lease, the Service behind an API, and whose a class is. */
const healthSpec = {
  controllerName: text,
  replicas: amount,
  nodeName: text,
  renewTime: text,
  holderIdentity: text,
  service: maybe(pointer),
  selector: labels,
};

export const labelSelector = z.object({
  matchLabels: labels,
  matchExpressions: maybe(z.array(z.object({ key: z.string(), operator: z.string(), values: texts }))),
});

const admissionRules = maybe(z.array(z.object({ operations: texts, apiGroups: texts, resources: texts })));

const matchResources = z.object({
  resourceRules: admissionRules,
  excludeResourceRules: admissionRules,
  namespaceSelector: maybe(labelSelector),
  objectSelector: maybe(labelSelector),
});

/** Only those that read nothing but the request and an object's metadata. Any other could hold a secret value. */
const matchConditions = someOf(
  z.object({ expression: z.string().max(2000) }),
  ({ expression }) =>
    !/\b(object|oldObject|params)\b(?!\.metadata\b(?!\.\??annotations)| [=!]= null)/.test(expression),
);

/** What an admission policy and its binding apply to. What the policy then checks is not kept. */
const policySpec = {
  matchConditions,
  matchConstraints: maybe(matchResources),
  matchResources: maybe(matchResources),
  policyName: text,
  validationActions: texts,
};

const webhook = z.object({
  name: z.string(),
  failurePolicy: text,
  clientConfig: maybe(z.object({ service: maybe(pointer) })),
  rules: admissionRules,
  matchConditions,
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

const definitionSpec = { group: text, names: maybe(z.object({ kind: z.string(), plural: text })) };

export const specFields = {
  ...definitionSpec,
  ...storageSpec,
  ...namespaceSpec,
  ...healthSpec,
  ...policySpec,
};

const MANY_RESTARTS = 5;

/** Only the containers that are waiting to run or keep being restarted, of which a healthy Pod has none. */
const waitingContainers = someOf(
  z.object({
    state: maybe(z.object({ waiting: maybe(z.object({ reason: text, message })) })),
    lastState: maybe(z.object({ terminated: maybe(z.object({ reason: text, finishedAt: text })) })),
    restartCount: amount,
  }),
  ({ state, restartCount = 0 }) => state?.waiting ?? restartCount >= MANY_RESTARTS,
);

export const statusFields = {
  conditions: maybe(z.array(conditionSchema)),
  ...statusErrorFields,
  phase: text,
  readyReplicas: amount,
  numberReady: amount,
  containerStatuses: waitingContainers,
  initContainerStatuses: waitingContainers,
  observedGeneration: amount,
};

export const topFields = {
  ...eventFields,
  ...rbacFields,
  webhooks: maybe(z.array(webhook)),
  // Of Endpoints: how many addresses are ready, but not what they are.
  subsets: maybe(z.array(z.object({ addresses: maybe(z.array(z.object({}))) }))),
  // Of an EndpointSlice.
  endpoints: maybe(z.array(z.object({ conditions: maybe(z.object({ ready: flag })) }))),
};

type Values<Kept extends Shape> = z.output<z.ZodObject<Kept>>;

export type KeptFields = Values<typeof topFields> & {
  apiVersion: string;
  kind: string;
  metadata: Values<typeof metadataFields> & {
    annotations?: Record<string, string>;
    managedFields?: ManagedFields[];
  };
  spec?: Values<typeof specFields & typeof podFields>;
  status?: Values<typeof statusFields>;
};

export type Condition = z.infer<typeof conditionSchema>;
export type Webhook = z.infer<typeof webhook>;
export type MatchResources = z.infer<typeof matchResources>;
export type LabelSelector = z.infer<typeof labelSelector>;
