import { isApiError, isTransient } from '@/lib/cluster/api-error';
import type { Cluster } from '@/lib/cluster/cluster';
import { refOf } from '@/lib/model/kube-object';
import type { Person } from '@/lib/model/person';
import { messageOf } from '@/lib/model/problem';
import type { Ref } from '@/lib/model/ref';
import type { ClusterSource } from '@/lib/source/source';

/** A request that could change the cluster, once it has been answered. */
export interface Write {
  verb: 'create' | 'patch' | 'delete';
  ref: Ref;
  /** Why it was refused, or got no answer. */
  error?: string;
  /** It failed in a way that does not show whether the cluster carried it out. */
  outcome?: 'unknown';
}

interface InRun {
  run: string;
  /** Absent if the source's own identity acts. */
  person?: Person;
}

export interface Witness {
  wrote(write: Write & InRun): void;
  /** This process goes on with a run that another one was executing. */
  tookOver(takeover: InRun): void;
}

/** The same source, with each write reported. */
export function witnessed(source: ClusterSource, report: (write: Write) => void): ClusterSource {
  const { cluster } = source;
  async function reporting<Result>(write: Write, answer: Promise<Result>): Promise<Result> {
    try {
      const result = await answer;
      report(write);
      return result;
    } catch (error) {
      const isInDoubt = isTransient(error) && !isApiError(error, 429);
      report({ ...write, error: messageOf(error), ...(isInDoubt && { outcome: 'unknown' }) });
      throw error;
    }
  }
  const writes: Pick<Cluster, Write['verb']> = {
    create: (object) => reporting({ verb: 'create', ref: refOf(object) }, cluster.create(object)),
    patch: (ref, ...rest) => reporting({ verb: 'patch', ref }, cluster.patch(ref, ...rest)),
    delete: (ref, ...rest) => reporting({ verb: 'delete', ref }, cluster.delete(ref, ...rest)),
  };
  return overriding(source, { cluster: overriding(cluster, writes) });
}

/** A spread would lose methods, and freeze fields such as `isSynced`. */
export function overriding<Target extends object>(target: Target, overrides: Partial<Target>): Target {
  return new Proxy(target, {
    get(_, name) {
      const value: unknown = Reflect.get(name in overrides ? overrides : target, name);
      return typeof value === 'function' ? (value.bind(target) as unknown) : value;
    },
  });
}
