import type { Clock } from '@/lib/cluster/clock';
import type { KindObserver } from '@/lib/cluster/cluster';
import type { KubeObject } from '@/lib/model/kube-object';
import { uidOf } from '../objects';

/** Of the changes that one object has in one instant, watchers hear only the last. That saves reading the others. */
export class BatchedChanges {
  private readonly pending = new Map<string, () => void>();

  constructor(private readonly clock: Clock) {}

  /** The observer is told nothing once `isActive` is false. */
  for(observer: KindObserver, isActive: () => boolean): KindObserver {
    const later = (verb: 'upsert' | 'remove') => (object: KubeObject) =>
      this.add(uidOf(object), () => isActive() && observer[verb](object));
    return {
      upsert: later('upsert'),
      remove: later('remove'),
      replace: (objects) => {
        this.flush();
        observer.replace(objects);
      },
      fail: (error) => {
        this.flush();
        observer.fail(error);
      },
    };
  }

  private add(uid: string, tell: () => void): void {
    if (this.pending.size === 0) this.clock.after(0, () => this.flush());
    this.pending.set(uid, tell);
  }

  private flush(): void {
    for (const tell of this.pending.values()) tell();
    this.pending.clear();
  }
}
