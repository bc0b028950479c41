import type { Graph } from '@/lib/graph/graph';
import { managedBy } from '@/lib/graph/managers';
import { presentParentOf } from '@/lib/graph/family';
import { qualifiedPlural } from '@/lib/model/kind';
import type { Message } from '@/lib/model/message';
import { compareRefs, type Ref } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { count, listOf } from '@/lib/model/wording';
import { externalOf } from '../external';
import type { Leak, LeakReport } from '../leak-report';
import type { Step } from '../plan';
import { emptyingKnowledgeOf } from './knowledge';
import { Survey } from './survey';

const MOST_GAPS = 10;
const KEPT = 'Its policy is to keep it when its object is deleted.';

/** What would be left in the cloud if these steps were taken, and the cluster then destroyed. */
export function forecastLeaks(graph: Graph, steps: readonly Step[], excluded: readonly Ref[]): LeakReport {
  const going = new Set(steps.map(({ ref }) => ref.uid));
  const staying = leaksIn(graph, excluded, () => 'It is not in this plan.', going);
  const leaks = withoutRepeats([...staying, ...keptBy(steps, staying), ...steps.flatMap(ofUnknownFate)]);
  const found = { leaks, unread: unreadIn(graph) };
  const { status, left, doubts } = summaryOf(found);
  const message = {
    safe: 'After this plan, nothing would be left in the cloud.',
    leaks: `After this plan, ${left} would still be left in the cloud${doubts}.`,
    unknown: `After this plan, something could still be left in the cloud${doubts}.`,
  }[status];
  return { status, message, ...found, earlier: [] };
}

/** The last word on a cluster. */
export function leakReportOf(
  cluster: string,
  found: Pick<LeakReport, 'leaks' | 'unread' | 'earlier'>,
  isDealtWith: (leak: Leak) => boolean,
): LeakReport {
  const due = (all: Leak[]): Leak[] => all.filter((leak) => !isDealtWith(leak));
  const leaks = withoutRepeats(due(found.leaks));
  const earlier = withoutRepeats([...leaks, ...due(found.earlier)]).filter((leak) => !leaks.includes(leak));
  const { status, left, doubts } = summaryOf({ ...found, leaks });
  const whySafe =
    found.leaks.length > 0
      ? 'all that it leaves in the cloud is marked as dealt with'
      : 'nothing in it stands for anything in the cloud';
  const message = {
    safe: `${cluster} is safe to destroy: ${whySafe}.`,
    leaks: `Destroying ${cluster} now would leave ${left} in the cloud${doubts}.`,
    unknown: `Destroying ${cluster} now could leave resources in the cloud${doubts}.`,
  }[status];
  return { status, message, leaks, unread: found.unread, earlier };
}

interface Summary {
  status: LeakReport['status'];
  /** How much is known to be left. */
  left: string;
  /** The end of a sentence, on what is not known. */
  doubts: string;
}

function summaryOf({ leaks, unread }: Pick<LeakReport, 'leaks' | 'unread'>): Summary {
  const unknown = leaks.filter(({ reason }) => reason === 'unknown').length;
  const left = count(leaks.length - unknown, 'resource');
  if (leaks.length > unknown)
    return {
      status: 'leaks',
      left,
      doubts: unknown > 0 ? `, and the fate of ${unknown} more is unknown` : '',
    };
  const reasons = [
    ...(unknown > 0 ? [`the fate of ${count(unknown, 'resource')} is unknown`] : []),
    ...(unread.length > 0 ? ['not all of the cluster was read'] : []),
  ];
  return { status: reasons.length > 0 ? 'unknown' : 'safe', left, doubts: `, because ${listOf(reasons)}` };
}

export function ofUnknownFate({ ref, external }: Step): Leak[] {
  if (external?.fate !== 'unknown') return [];
  return [{ ref, name: external.name, type: external.type, reason: 'unknown', message: external.why ?? '' }];
}

/** The objects that stand for something outside the cluster. `whyThere` is asked about those that could go. */
export function leaksIn(
  graph: Graph,
  excluded: readonly Ref[],
  whyThere: (resource: Resource) => Message,
  going: ReadonlySet<string> = new Set(),
): Leak[] {
  const survey = new Survey(graph, excluded);
  return survey.subjects.flatMap((resource): Leak[] => {
    const { ref, traits } = resource;
    if (going.has(ref.uid)) return [];
    const external = externalOf(graph, resource);
    const stays = survey.whyStays(resource);
    if (!external) {
      const isYetToCreate =
        !stays &&
        !presentParentOf(graph, resource) &&
        !survey.familyOf(resource).some((one) => externalOf(graph, one));
      const message = isTerminating(resource)
        ? whyThere(resource)
        : 'It may yet create something in the cloud.';
      return isYetToCreate ? [{ ref, name: ref.name, reason: 'remaining', message }] : [];
    }
    // A claim only repeats what its volume says, and what a manager applied to this cluster goes with the cluster.
    if ((external.fate === 'kept' && !traits.external) || managedBy(graph, resource).length > 0) return [];
    const what = { ref, name: external.name, type: external.type };
    if (external.fate === 'kept') return [{ ...what, reason: 'policy', message: KEPT }];
    return [{ ...what, ...(stays ?? { reason: 'remaining', message: whyThere(resource) }) }];
  });
}

/** What these steps leave behind on purpose. A claim is left out while its volume is there to be named instead. */
export function keptBy(steps: readonly Step[], present: readonly Leak[]): Leak[] {
  const named = new Set(present.filter(({ reason }) => reason === 'policy').map(({ name }) => name));
  return steps.flatMap(({ ref, role, external }): Leak[] =>
    external?.fate !== 'kept' || (role === 'plain' && named.has(external.name))
      ? []
      : [{ ref, name: external.name, type: external.type, reason: 'policy', message: KEPT }],
  );
}

/** Unread is not empty, and neither is what may have changed since it was read. */
export function unreadIn(graph: Graph): string[] {
  const { catalog } = graph;
  if (!catalog.isComplete) return ['A dump holds only the kinds that were saved.'];
  const known = emptyingKnowledgeOf(graph);
  const stale = catalog
    .entries()
    .filter(({ state }) => state === 'stale')
    .map(({ kind, reason = 'its watch is broken' }) => ({ kind, name: qualifiedPlural(kind), reason }));
  const gaps = [...catalog.gaps(), ...stale].filter(
    (gap) => !known.some(({ isHarmlessGap }) => isHarmlessGap?.(gap)),
  );
  return gaps.length > MOST_GAPS
    ? [
        `${listOf(
          gaps.map(({ name }) => name),
          MOST_GAPS,
        )} could not be read.`,
      ]
    : gaps.map(({ name, reason }) => `${name} could not be read: ${reason}`);
}

/** Several objects may stand for one thing, as a Node and its machine do. The first of them is kept. */
function withoutRepeats(leaks: readonly Leak[]): Leak[] {
  const byThing = new Map<string, Leak>();
  for (const leak of leaks) {
    const { ref, name, type } = leak;
    // An object that does not say its ID lends its own name, which proves nothing.
    const key = type === undefined || name === ref.name ? ref.uid : `${type} ${name}`;
    if (!byThing.has(key)) byThing.set(key, leak);
  }
  return [...byThing.values()].sort((a, b) => compareRefs(a.ref, b.ref));
}
