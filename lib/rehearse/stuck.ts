import { diagnose } from '@/lib/diagnose/diagnose';
import type { Finding, FindingCode } from '@/lib/diagnose/finding';
import type { Graph } from '@/lib/graph/graph';
import { msg } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import type { Step, Wait, Warning } from '@/lib/plan/plan';
import type { Future, RehearsedObject } from './rehearsal';

type Steps = ReadonlyMap<string, Step>;

/** A plan ends these by deleting in order. If it does not, its rehearsal stops at their cause. */
const ENDED_BY_A_PLAN: FindingCode[] = [
  'in-use',
  'protected',
  'stale-usage',
  'usage-ineffective',
  'deadlock',
  'delete-not-retried',
  'held-by-dependent',
  'owner-gone',
  'ownership-conflict',
  'paused',
];

/** These are over once the other has been deleted, even if it is not gone yet. */
const TAKEN_ALONG: Wait['reason'][] = ['owner', 'namespace', 'manager'];

const WAITS = 'The run will wait there until that is put right.';

/** The steps that did not finish in a rehearsal, less those that only wait for another of them. */
export function stopsIn(steps: Steps, { fates }: Future): RehearsedObject[] {
  const left = fates.filter(({ ref, fate }) => steps.has(ref.uid) && fate !== 'gone' && fate !== 'recreated');
  const uids = new Set(left.map(({ ref }) => ref.uid));
  const isWaiting = ({ ref }: RehearsedObject): boolean =>
    steps.get(ref.uid)?.waitsFor.some(({ uid, reason }) => uids.has(uid) && !TAKEN_ALONG.includes(reason)) ??
    false;
  const parents = new Set(left.map(({ ref }) => steps.get(ref.uid)?.parent));
  const free = left.filter((one) => !isWaiting(one));
  const deleted = free.filter(({ fate }) => fate !== 'stays');
  const innermost = deleted.filter(({ ref, fate }) => fate === 'denied' || !parents.has(ref.uid));
  return [innermost, deleted].find(({ length }) => length > 0) ?? left.slice(0, 1);
}

/**
 * What holds the plan up through no fault of its own. The rehearsal's cloud knows only of references, and its controllers
 * all start out running, so what is stuck now is told even where the rehearsal got past it.
 */
export function stuckWarnings(graph: Graph, steps: Steps, stops: readonly Ref[], now: number): Warning[] {
  const stopUids = new Set(stops.map(({ uid }) => uid));
  const holdsUp = ({ code, cause, affected }: Finding): boolean =>
    ENDED_BY_A_PLAN.includes(code)
      ? stopUids.has(cause.uid)
      : affected.some(({ uid = '' }) => steps.has(uid));
  const present = (refs: readonly Ref[]): Resource[] => refs.flatMap(({ uid = '' }) => graph.get(uid) ?? []);
  const isUnderWay = present([...steps.values()].map(({ ref }) => ref)).some(isTerminating);
  const current = isUnderWay ? diagnose(graph, { now }).filter(holdsUp) : [];
  const targets = present(unexplained(stops, current));
  const foreseen = targets.length > 0 ? diagnose(graph, { now, targets }).filter(holdsUp) : [];
  const subjectOf = ({ cause, affected }: Finding): Ref =>
    [cause, ...affected].find(({ uid = '' }) => steps.has(uid)) ?? cause;
  return [
    ...current.map((finding) => ({
      ...warningOf(finding, subjectOf(finding), 'is already stuck'),
      finding: { id: finding.id, code: finding.code },
    })),
    ...foreseen
      .filter(({ id }) => !current.some((finding) => finding.id === id))
      .map((finding) => warningOf(finding, subjectOf(finding), 'will get stuck, in whatever order it goes')),
    ...unexplained(stops, [...current, ...foreseen]).map((stop) => warningOfStop(graph, stop)),
  ];
}

/** Nothing has tried to delete it yet, so there is no finding. */
function warningOfStop(graph: Graph, subject: Ref): Warning {
  const needed = [subject.uid ?? ''];
  for (const id of needed) {
    for (const { to } of graph.edgesFrom(id, 'configured-by', 'reads')) {
      if (to.presence === 'missing') {
        const message = msg`${subject} will get stuck, because it needs ${to.ref}, which is gone.`;
        return { code: 'stuck', message, hint: WAITS, subject, cause: to.ref };
      }
      if (!needed.includes(to.id)) needed.push(to.id);
    }
  }
  const message = msg`The rehearsal did not get past ${subject}, and found nothing in this plan to blame.`;
  return { code: 'rehearsal', message, hint: 'The run may wait there too.', subject };
}

function unexplained(stops: readonly Ref[], findings: readonly Finding[]): Ref[] {
  const explained = new Set(
    findings.flatMap(({ cause, affected }) => [cause, ...affected]).map(({ uid }) => uid),
  );
  return stops.filter(({ uid }) => !explained.has(uid));
}

function warningOf({ summary, cause }: Finding, subject: Ref, state: string): Warning {
  return {
    code: 'stuck',
    message: msg`Part of this plan ${state}. ${summary}`,
    hint: `${WAITS} The Stuck page and teardown why give the remedies.`,
    subject,
    cause,
  };
}
