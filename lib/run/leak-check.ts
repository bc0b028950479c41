import type { Graph } from '@/lib/graph/graph';
import type { Message } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { indexSteps } from '@/lib/plan/describe';
import { emptyingKnowledgeOf } from '@/lib/plan/emptying/knowledge';
import { keptBy, leakReportOf, leaksIn, ofUnknownFate, unreadIn } from '@/lib/plan/emptying/leaks';
import type { Leak, LeakReport } from '@/lib/plan/leak-report';
import type { Source } from '@/lib/source/source';
import type { ListedLeftBehind } from './activity/schemas';
import { isDoubt } from './executor/fates';
import { isOver, type Run, type RunStep } from './run';
import type { Teardowns } from './teardowns';

const MOST_ATTEMPTS = 10;

/** An attempt to empty a cluster. It has no run if it was blocked, or found nothing to remove. */
export interface Attempt {
  excluded: readonly Ref[];
  /** The UIDs of all that it meant to remove, blocked or not. */
  planned?: ReadonlySet<string>;
  run?: Run;
  earlierRuns: readonly Run[];
  /** As Activity lists it, with what people have marked as dealt with. */
  leftBehind?: readonly ListedLeftBehind[];
}

/** What destroying the cluster now would leave: all that is still in it, and what the run let go of without destroying it. */
export function checkForLeaks(
  { graph, identity }: Pick<Source, 'graph' | 'identity'>,
  { excluded, planned, run, earlierRuns, leftBehind = [] }: Attempt,
  doubts: readonly string[] = [],
): LeakReport {
  const steps = indexSteps(run?.steps ?? []);
  const whyThere = (resource: Resource): Message => {
    const { uid } = resource.ref;
    const { creationTimestamp = '' } = resource.metadata;
    const step = steps.get(uid);
    if (step?.state === 'stuck') return 'Its deletion is stuck.';
    if (step?.state === 'failed') return 'Its deletion was refused.';
    // A volume is not marked for deletion until its provisioner has destroyed the disk.
    if (isTerminating(resource) || step?.state === 'deleting') return 'It is still being deleted.';
    if (step ?? planned?.has(uid)) return 'It was blocked, or its turn did not come.';
    // Creation is dated in whole seconds.
    const isNew = run !== undefined && Date.parse(creationTimestamp) + 1000 > Date.parse(run.startedAt);
    return isNew ? 'It appeared after the plan was made.' : 'It was not in the plan.';
  };
  const present = leaksIn(graph, excluded, whyThere);
  const leftBy = ({ steps: all }: Run): Leak[] => {
    const gone = all.filter(isOver);
    return [...keptBy(gone, present), ...gone.flatMap(unconfirmed)];
  };
  const found = {
    leaks: [...present, ...(run ? leftBy(run) : [])],
    unread: [...doubts, ...unreadIn(graph)],
    earlier: earlierRuns.flatMap(leftBy),
  };
  return leakReportOf(identity.name, found, isDealtWithIn(graph, leftBehind));
}

/** A mark never covers what could still be deleted. A retained volume is still there, and was marked by way of its claim. */
function isDealtWithIn(graph: Graph, leftBehind: readonly ListedLeftBehind[]): (leak: Leak) => boolean {
  const marked = leftBehind.filter(({ dealtWith, isUnfinished }) => dealtWith && !isUnfinished);
  const uids = new Set(marked.map(({ ref }) => ref.uid));
  const keptNames = new Set(marked.filter(({ fate }) => fate === 'kept').map(({ name }) => name));
  const known = emptyingKnowledgeOf(graph);
  return ({ ref, name, reason }) => {
    const object = graph.get(ref.uid);
    if (!object) return uids.has(ref.uid);
    return reason === 'policy' && keptNames.has(name) && known.some((one) => one.isReclaimable?.(object));
  };
}

/** The latest runs on the whole cluster, apart from this one. */
export async function earlierAttempts(teardowns: Teardowns, run: Run | undefined): Promise<Run[]> {
  const attempts = (await teardowns.list()).filter(
    ({ id, select }) => id !== run?.id && select?.type === 'cluster',
  );
  return Promise.all(attempts.slice(0, MOST_ATTEMPTS).map(({ id }) => teardowns.get(id)));
}

/** An operator's object that never had an ID, such as a load balancer that stayed pending, stood for nothing. */
function unconfirmed(step: RunStep): Leak[] {
  const { ref, role, external } = step;
  if (external?.why === undefined || !isDoubt(external.why)) return ofUnknownFate(step);
  if (role === 'plain' && ref.kind !== 'PersistentVolume' && external.name === ref.name) return [];
  return [{ ref, name: external.name, type: external.type, reason: 'unconfirmed', message: external.why }];
}
