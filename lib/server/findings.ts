import { diagnosing } from '@/lib/diagnose/diagnose';
import type { Question } from '@/lib/diagnose/evidence';
import type { Finding } from '@/lib/diagnose/finding';
import { WaitMemory } from '@/lib/diagnose/wait-memory';
import { atOneMoment } from '@/lib/graph/at-one-moment';
import { blockingPauseOf } from '@/lib/plan/lift-pause';
import { withoutPausesOfLiveRuns } from '@/lib/run/lock/own-pauses';
import type { Source } from '@/lib/source/source';
import { resultOf } from '@/lib/cluster/in-slices';
import type { OpenSource } from './opened';

/** However many pages ask, diagnosing a whole source takes at most about a tenth of the server's time. */
const REUSE_PER_MS_OF_WORK = 10;

/** Most diagnoses end within this, and so need no copy of a graph that keeps changing. */
const FIRST_SLICE_MS = 40;

const recent = new WeakMap<Source, { findings: Promise<Finding[]>; goodUntil: number }>();
const memories = new WeakMap<Source, WaitMemory>();

/** Waits for the first sync, since half a graph shows owners and users as gone that are not. */
export async function findingsOf(
  opened: OpenSource,
  uids?: string[],
  logged?: Question['logged'],
): Promise<Finding[]> {
  await opened.source.synced;
  return diagnoseNow(opened, uids, logged);
}

/** With the pauses by which these objects block a plan, which a page offers to lift. */
export function withBlockingPauses(findings: Finding[], opened: OpenSource, uids: string[] = []): Finding[] {
  const { source, context, kubeconfig: files } = opened;
  const named = uids.flatMap((uid) => source.graph.get(uid) ?? []);
  return [...findings, ...named.flatMap((one) => blockingPauseOf(one, { context, files }) ?? [])];
}

/** For showing, and never for acting on. */
export async function recentFindingsOf(opened: OpenSource, uids?: string[]): Promise<Finding[]> {
  await opened.source.synced;
  const earlier = recent.get(opened.source);
  if (!uids && earlier && performance.now() < earlier.goodUntil) return earlier.findings;
  const startedAt = performance.now();
  const latest = { findings: diagnoseNow(opened, uids), goodUntil: Infinity };
  if (!uids) recent.set(opened.source, latest);
  return latest.findings.finally(() => {
    latest.goodUntil = startedAt + (performance.now() - startedAt) * REUSE_PER_MS_OF_WORK;
  });
}

async function diagnoseNow(
  { source, context, kubeconfig, rules }: OpenSource,
  uids?: string[],
  logged?: Question['logged'],
): Promise<Finding[]> {
  const memory = memories.get(source) ?? new WaitMemory();
  memories.set(source, memory);
  const work = atOneMoment(source.graph, (graph) => {
    const targets = uids?.flatMap((uid) => graph.get(uid) ?? []);
    return diagnosing(graph, {
      now: source.clock.now(),
      targets,
      context,
      kubeconfig,
      rules,
      memory,
      logged,
    });
  });
  return withoutPausesOfLiveRuns(await resultOf(work, { firstSliceMs: FIRST_SLICE_MS }), source);
}
