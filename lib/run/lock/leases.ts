import { isApiError, isTransient } from '@/lib/cluster/api-error';
import type { Clock } from '@/lib/cluster/clock';
import type { Cluster } from '@/lib/cluster/cluster';
import { isRecord, refOf } from '@/lib/model/kube-object';
import { ANNOTATION, LABEL } from '@/lib/model/marks';
import type { Ref } from '@/lib/model/ref';
import { EXPIRY_MS, recordOn, type Copy, type LockRecord, type Sighting } from './record';

export const LEASE = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease' };
/** Every cluster has it, and it cannot be deleted. Its Lease lists all objects of the run. */
export const COMMON_NAMESPACE = 'default';

/** Those of these identities that may do all of this to Leases there. */
export async function whoMay(
  clusters: readonly Cluster[],
  verbs: readonly string[],
  namespace: string,
): Promise<Cluster[]> {
  const may = async (cluster: Cluster): Promise<boolean> => {
    const answers = verbs.map((verb) => unlessRefused(cluster.can({ verb, type: LEASE, namespace })));
    return (await Promise.all(answers)).every(Boolean);
  };
  const allowed = await Promise.all(clusters.map(may));
  return clusters.filter((_, index) => allowed[index]);
}

/** Asks the API server, because a watch may be behind. */
export async function listLeases(cluster: Cluster, namespace?: string): Promise<Sighting[]> {
  const leases = (await unlessRefused(cluster.list(LEASE, namespace))) ?? [];
  return leases.flatMap((lease) => {
    const record = recordOn(lease);
    const renewTime = isRecord(lease.spec) ? String(lease.spec.renewTime) : undefined;
    const version = lease.metadata.resourceVersion ?? '';
    return record ? [{ record, ref: refOf(lease), version, renewTime }] : [];
  });
}

export class LeaseCopy implements Copy {
  private readonly ref: Ref;

  constructor(
    private readonly cluster: Cluster,
    private readonly clock: Clock,
    private readonly record: LockRecord,
    private readonly metadata: { name: string; namespace: string },
  ) {
    this.ref = { ...LEASE, ...metadata };
  }

  /** Resolves to false if the cluster refuses, as it does in a namespace that is terminating. */
  async create(): Promise<boolean> {
    const { cluster, record } = this;
    const metadata = {
      ...this.metadata,
      labels: { 'app.kubernetes.io/managed-by': 'teardown', [LABEL.lock]: record.run },
      annotations: { [ANNOTATION.lock]: JSON.stringify(record) },
    };
    const spec = { holderIdentity: record.holder, leaseDurationSeconds: EXPIRY_MS / 1000, ...this.renewal() };
    try {
      await cluster.create({ ...LEASE, metadata, spec });
      return true;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      // The name is ours alone, so this is an earlier try whose reply was lost.
      return isApiError(error) && error.reason === 'AlreadyExists';
    }
  }

  async renew(mayRestore: () => boolean): ReturnType<Copy['renew']> {
    if (await unlessRefused(this.cluster.patch(this.ref, { spec: this.renewal() }))) return 'renewed';
    if (!mayRestore()) return 'taken';
    return (await this.create()) ? 'restored' : 'gone';
  }

  remove(): Promise<void> {
    return this.cluster.delete(this.ref);
  }

  /** The API server wants microseconds. */
  private renewal(): { renewTime: string } {
    return { renewTime: new Date(this.clock.now()).toISOString().replace('Z', '000Z') };
  }
}

/** A run does without what it is not allowed. It never does without what merely failed. */
export async function unlessRefused<Answer>(request: Promise<Answer>): Promise<Answer | undefined> {
  try {
    return await request;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return undefined;
  }
}

export function isRefusal(error: unknown): boolean {
  return isApiError(error) && !isTransient(error) && error.status !== 401;
}
