import assert from 'node:assert/strict';
import { refOf } from '@/lib/model/kube-object';
import { label, type Ref } from '@/lib/model/ref';
import type { AuditEntry, ControlPlane } from '../control-plane';
import { needsAmong } from './needs';

export interface Approval {
  /** Starts the name or the namespace of each of the test's objects. Other tests' requests are left out. */
  prefix: string;
  /** A plan's `removes` or a run's `steps`. With none, nothing may have been written. */
  approved: { ref: Ref }[];
  /** The GitOps managers that the plan suspends, whose `spec` may be patched. */
  suspended?: Ref[];
  /** Whose requests are judged: by default `teardown`, whoever it impersonates. */
  user?: string;
}

interface Body {
  dryRun?: string[];
  propagationPolicy?: string;
  preconditions?: { uid?: string };
  metadata?: { uid?: string };
}

/** Fails unless the safety rules held, by the API server's audit log and the order in which objects went. */
export async function expectSafe(plane: ControlPlane, approval: Approval): Promise<void> {
  assert.deepEqual(await safetyBreaches(plane, approval), []);
}

export async function safetyBreaches(plane: ControlPlane, approval: Approval): Promise<string[]> {
  const audit = await plane.audit(approval.user);
  const writes = audit.filter((entry) => entry.isWrite && hasPrefix(approval.prefix, entry));
  return [
    ...(audit.length === 0 ? ['The audit log has no request by this user.'] : []),
    ...writes.flatMap((entry) =>
      breachesOf(entry, approval).map((breach) => `${entry.verb} ${entry.resource}/${entry.name} ${breach}`),
    ),
    ...audit.filter(gotSecretData).map(({ uri }) => `${uri} asked for Secret data`),
    ...(await outOfOrder(plane, approval.prefix)),
  ];
}

export function hasPrefix(prefix: string, { name, namespace }: { name?: string; namespace?: string }) {
  return [name, namespace].some((word) => word === prefix || word?.startsWith(`${prefix}-`));
}

function breachesOf(entry: AuditEntry, approval: Approval): string[] {
  const { verb, uri, subresource, body = {} } = entry;
  // With nothing approved there is no run, and so no lock either.
  if (entry.isLock && entry.resource === 'leases' && approval.approved.length > 0) return [];
  if (verb !== 'delete' && verb !== 'patch') return ['is nothing that a run sends'];
  // RBAC refuses before the body is read, so the log has only the name.
  if (entry.code === 403 && entry.body === undefined) {
    const isNamed = approval.approved.some(
      ({ ref }) => ref.name === entry.name && ref.namespace === entry.namespace,
    );
    return isNamed ? [] : ['was not approved'];
  }
  const { dryRun, propagationPolicy, preconditions, metadata = {}, ...rest }: Body = body;
  const uid = verb === 'delete' ? preconditions?.uid : metadata.uid;
  const isSuspension = verb === 'patch' && approval.suspended?.some((ref) => ref.uid === uid);
  const isApproved = isSuspension || approval.approved.some(({ ref }) => ref.uid === uid);
  const allowed = ['uid', 'resourceVersion', 'annotations', ...(isSuspension ? ['spec'] : [])];
  // Finalizers, owners and deletion policies are all outside the annotations.
  const patched = [...Object.keys(rest), ...Object.keys(metadata), ...(subresource ? [subresource] : [])];
  const beyond = patched.filter((field) => !allowed.includes(field));
  return [
    uid === undefined && 'has no UID precondition',
    uid !== undefined && !isApproved && 'was not approved',
    (dryRun !== undefined || uri.includes('dryRun')) && 'is a dry run',
    propagationPolicy === 'Orphan' && 'orphans its dependents',
    verb === 'patch' && beyond.length > 0 && `changes ${beyond.join(', ')}`,
  ].filter((breach) => breach !== false);
}

function gotSecretData({ response }: AuditEntry): boolean {
  return response?.kind === 'Secret' || response?.kind === 'SecretList';
}

/** What the test itself deleted, as `admin`, is not held against the product. */
async function outOfOrder(plane: ControlPlane, prefix: string): Promise<string[]> {
  const history = await plane.history();
  const byTest = (await plane.audit('admin')).filter(({ verb, code = 0 }) => verb === 'delete' && code < 300);
  const objects = plane.everyObject().filter(({ metadata }) => hasPrefix(prefix, metadata));
  return needsAmong(objects)
    .filter(({ needed }) => !byTest.some(({ name }) => name === needed.metadata.name))
    .filter(({ user, needed }) => {
      const startedAt = history.startedToGo(needed)?.order;
      const cameAt = history.of(user)[0]!.order;
      return startedAt !== undefined && cameAt < startedAt && !history.wasGoneBefore(user, needed);
    })
    .map(({ user, needed }) => `${label(refOf(needed))} started to go before ${label(refOf(user))} was gone`);
}
