import { readFile } from 'node:fs/promises';
import { INFRASTRUCTURE_USERS } from './users';

export const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [
    { level: 'None', users: ['system:apiserver'] },
    { level: 'Request', users: INFRASTRUCTURE_USERS, verbs: ['delete', 'deletecollection'] },
    { level: 'None', users: INFRASTRUCTURE_USERS },
    // The log has no Accept header, but the reply shows whether Secret data was asked for.
    { level: 'RequestResponse', resources: [{ group: '', resources: ['secrets'] }] },
    { level: 'Request' },
  ],
};

/** One request, as the API server saw it. */
export interface AuditEntry {
  user: string;
  impersonatedUser?: string;
  verb: string;
  uri: string;
  userAgent?: string;
  group?: string;
  /** The plural. */
  resource?: string;
  subresource?: string;
  namespace?: string;
  name?: string;
  /** DeleteOptions, a patch or an object. */
  body?: Record<string, unknown>;
  code?: number;
  /** For Secrets only, and not for watches. Its `kind` tells metadata from whole objects. */
  response?: Record<string, unknown>;
  /** Whether it could change the cluster. A review of access or identity is a POST that cannot. */
  isWrite: boolean;
  /** Whether it takes, renews or removes the lock of a run. */
  isLock: boolean;
  receivedAt: string;
}

const WRITE_VERBS = ['create', 'update', 'patch', 'delete', 'deletecollection'];

function isLock(
  { resource, name = '' }: Partial<AuditEntry>,
  body?: { metadata?: { annotations?: object } },
) {
  if (resource === 'leases') return /^teardown-[\da-f-]{36}-\d+$/.test(name);
  return Object.keys(body?.metadata?.annotations ?? {}).join() === 'kube-teardown/lock';
}

/** In order of arrival. */
export async function readAudit(file: string): Promise<AuditEntry[]> {
  // The last line is empty, or still being written.
  const lines = (await readFile(file, 'utf8')).split('\n').slice(0, -1);
  // A watch is logged as it starts and again as it ends.
  const events = new Map(lines.map((line) => JSON.parse(line)).map((event) => [event.auditID, event]));
  return [...events.values()]
    .map(({ objectRef = {}, ...event }) => ({
      user: event.user.username,
      impersonatedUser: event.impersonatedUser?.username,
      verb: event.verb,
      uri: event.requestURI,
      userAgent: event.userAgent,
      group: objectRef.apiGroup,
      resource: objectRef.resource,
      subresource: objectRef.subresource,
      namespace: objectRef.namespace,
      name: objectRef.name,
      body: event.requestObject,
      code: event.responseStatus?.code,
      response: event.responseObject,
      isWrite: WRITE_VERBS.includes(event.verb) && !objectRef.resource?.endsWith('reviews'),
      isLock: isLock(objectRef, event.requestObject),
      receivedAt: event.requestReceivedTimestamp,
    }))
    .sort((a, b) => a.receivedAt.localeCompare(b.receivedAt));
}
