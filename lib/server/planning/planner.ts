import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { Problem } from '@/lib/model/problem';
import type { Ref } from '@/lib/model/ref';
import type { Plan, Selection, Step } from '@/lib/plan/plan';
import { selectedBy } from '@/lib/plan/select';
import type { Rehearsal } from '@/lib/rehearse/rehearsal';
import { rehearse } from '@/lib/rehearse/rehearse';
import type { PlanRequest } from '@/lib/run/draft-plan';
import type { LargePlanner } from '@/lib/run/plans';
import type { Run } from '@/lib/run/run';
import type { Source } from '@/lib/source/source';
import { resultOf } from '@/lib/cluster/in-slices';
import { sendGraph } from './graph-transfer';
import { involvesMoreThan } from './involves-more';
import type { Answer, Tasks } from './job';
import { fromPieces, toPieces } from './pieces';

/** Up to here the work holds nobody up for long, and is quicker than copying a large graph. */
const MOST_IN_PLACE = 300;

/** Makes and rehearses large plans in worker threads, so that the server goes on answering meanwhile. */
export class Planner implements LargePlanner {
  /** Each thread holds a copy of the graph. A rehearsal can take minutes, so plans do not queue behind one. */
  private readonly plans = pLimit(1);
  private readonly rehearsals = pLimit(1);

  constructor(private readonly mostInPlace = MOST_IN_PLACE) {}

  isLarge({ graph }: Source, { wanted, options }: PlanRequest): boolean {
    // No edge leads from a selection to all that it takes.
    return options.select ? graph.size > this.mostInPlace : involvesMoreThan(graph, wanted, this.mostInPlace);
  }

  /** A release is looked up, but the targets of a whole cluster take a look at every object. */
  async select(source: Source, select: Selection, named: readonly Ref[]): Promise<Ref[]> {
    return select.type === 'cluster' && source.graph.size > this.mostInPlace
      ? this.inThread(source, 'select', { cluster: source.identity.name, select, named })
      : selectedBy(source, select, named);
  }

  plan(source: Source, request: PlanRequest): Promise<Plan> {
    return this.inThread(source, 'plan', request);
  }

  planRest(source: Source, run: Run): Promise<Plan> {
    return this.inThread(source, 'planRest', run);
  }

  rehearse(source: Source, plan: Plan): Promise<Rehearsal> {
    return this.areMany(source, plan.removes)
      ? this.inThread(source, 'rehearse', plan)
      : rehearse(source.graph, plan, source.clock.now());
  }

  areMany({ graph }: Source, steps: readonly Step[]): boolean {
    const planned = steps.slice(0, this.mostInPlace + 1).map(({ ref }) => ref);
    return involvesMoreThan(graph, planned, this.mostInPlace);
  }

  private inThread<Task extends keyof Tasks>(
    { graph, clock }: Source,
    task: Task,
    input: Tasks[Task]['input'],
  ): Promise<Tasks[Task]['result']> {
    const inTurn = task === 'rehearse' ? this.rehearsals : this.plans;
    return inTurn(async () => {
      const job = await resultOf(toPieces({ task, input, now: clock.now() }));
      const thread = new Worker(createRequire(import.meta.url).resolve('#planner'), { execArgv: [] });
      // A failure before the answer rejects the wait for it. One after that must not end the server.
      thread.on('error', () => undefined);
      try {
        const [[pieces]] = await Promise.all([
          once(thread, 'message') as Promise<[string[]]>,
          resultOf(sendGraph(graph, (message) => thread.postMessage(message))).then(() =>
            thread.postMessage(job),
          ),
        ]);
        return resultIn(await resultOf(fromPieces<Answer<Tasks[Task]['result']>>(pieces)));
      } finally {
        await thread.terminate();
      }
    });
  }
}

function resultIn<Result>(answer: Answer<Result>): Result {
  if ('result' in answer) return answer.result;
  const { code, wording } = answer.problem;
  throw new Problem(code, wording.message, wording.hint);
}
