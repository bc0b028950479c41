// The program of a worker thread, which does one job of planning on its own copy of a graph.
import { on } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { realClock } from '@/lib/cluster/clock';
import type { Graph } from '@/lib/graph/graph';
import { isProblem } from '@/lib/model/problem';
import { selectedBy } from '@/lib/plan/select';
import { rehearse } from '@/lib/rehearse/rehearse';
import { withVerdict } from '@/lib/rehearse/verdict';
import { draftPlan } from '@/lib/run/draft-plan';
import { planOfRest } from '@/lib/run/plan-of-rest';
import { atOnce } from '@/lib/model/work';
import { receiveGraph } from './graph-transfer';
import type { Answer, Job } from './job';
import { fromPieces, toPieces } from './pieces';

function resultOf(graph: Graph, { task, input, now }: Job): unknown {
  const source = { graph, clock: { ...realClock, now: () => now } };
  switch (task) {
    case 'select':
      return selectedBy({ graph, identity: { name: input.cluster } }, input.select, input.named);
    case 'plan':
      return withVerdict(source, draftPlan(graph, input));
    case 'planRest':
      return withVerdict(source, planOfRest(graph, input));
    case 'rehearse':
      return rehearse(graph, input, now);
  }
}

async function answer(graph: Graph, job: Job): Promise<Answer<unknown>> {
  try {
    return { result: await resultOf(graph, job) };
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { problem: { code: error.code, wording: error.wording } };
  }
}

if (!parentPort) throw new Error('This program runs only as a worker thread of the server.');
const messages = on(parentPort, 'message');
const next = async (): Promise<unknown> => ((await messages.next()).value as unknown[])[0];
const graph = await receiveGraph(next);
const job = atOnce(fromPieces<Job>((await next()) as string[]));
parentPort.postMessage(atOnce(toPieces(await answer(graph, job))));
