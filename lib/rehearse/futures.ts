import type { Graph } from '@/lib/graph/graph';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Plan } from '@/lib/plan/plan';
import type { History } from '@/lib/sandbox/history';
import type { Copy } from '@/lib/sandbox/simulation';
import { copyOf } from './copy-of';
import { before, judge, type Before } from './judge';
import { onCopy, playNothing, playPlainDelete, playPlan, type Stage } from './play';
import type { Future } from './rehearsal';

/** The simulation releases any finalizer that it does not know. */
const RELEASED = 'rehearsal/repaired';

/** Part of a graph as it is at one moment, and what could become of it. Each future gets a fresh copy. */
export class Futures {
  private constructor(
    private readonly copy: Copy,
    private readonly start: Before,
    private readonly now: number,
  ) {}

  static of(
    graph: Graph,
    planned: readonly Resource[],
    resources: readonly Resource[],
    now: number,
  ): Futures {
    const start = before(graph, resources, new Set(planned.map(({ ref }) => ref.uid)));
    return new Futures(copyOf(graph, resources), start, now);
  }

  /** The same, once someone has put right whatever keeps these from finishing. */
  withRepaired(refs: readonly Ref[]): Futures {
    const uids = new Set(refs.map(({ uid }) => uid));
    const objects = this.copy.objects.map((object) =>
      uids.has(object.metadata.uid)
        ? { ...object, metadata: { ...object.metadata, finalizers: [RELEASED] } }
        : object,
    );
    return new Futures({ ...this.copy, objects }, this.start, this.now);
  }

  ofPlan(plan: Plan): Promise<Future> {
    return this.judged((stage) => playPlan(stage, plan, this.start.ecosystems));
  }

  ofPlainDelete(targets: Ref[]): Promise<Future> {
    return this.judged((stage) => playPlainDelete(stage, { targets }));
  }

  /** What happens if the plan is not run, and these are deleted once all that is under way has ended. */
  withoutPlan(targets: Ref[] = []): Promise<History> {
    return onCopy(this.copy, this.now, async (stage) => {
      await playNothing(stage);
      if (targets.length > 0) await playPlainDelete(stage, { targets });
      return stage.simulation.history;
    });
  }

  private judged(play: (stage: Stage) => Promise<void>): Promise<Future> {
    return onCopy(this.copy, this.now, async (stage) => {
      await play(stage);
      return judge(stage.simulation, this.start);
    });
  }
}
