import type { KindObserver } from '@/lib/cluster/cluster';
import type { KubeObject } from '@/lib/model/kube-object';
import { LABEL } from '@/lib/model/marks';

/** Keeps the Leases of runs out of the graph, where one would be a step of a plan, or drift in its own run. */
export function withoutLocks(observer: Required<KindObserver>): KindObserver {
  const isKept = ({ kind, metadata }: KubeObject): boolean =>
    kind !== 'Lease' || metadata.labels?.[LABEL.lock] === undefined;
  return {
    ...observer,
    beginList() {
      const takePage = observer.beginList();
      return (objects) => takePage(objects.filter(isKept));
    },
    replace: (objects) => observer.replace(objects.filter(isKept)),
    upsert(object) {
      if (isKept(object)) observer.upsert(object);
    },
    remove(object) {
      if (isKept(object)) observer.remove(object);
    },
  };
}
