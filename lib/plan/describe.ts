import { isNeed, NEEDS, RELATIONS, type NeedRelation } from '@/lib/graph/relations';
import { label, type ExactRef } from '@/lib/model/ref';
import { compareText, count, listOf } from '@/lib/model/wording';
import type { External, Step, Wait } from './plan';

/** A plan in words, the same on a page and in a terminal. */

type StepsByUid = ReadonlyMap<string, Step>;

/** Each finishes "after X, which ...", as the verb of a need does. The most telling come first. */
const BECAUSE: Record<Exclude<Wait['reason'], NeedRelation>, (it: string) => string> = {
  user: () => 'is the user',
  'in-order': () => 'was named first',
  rule: () => 'a rule puts first',
  'sync-wave': () => 'is in a later sync wave',
  replay: () => 'would otherwise be overtaken by a delete that is already waiting',
  content: () => 'has cleanup to do inside it',
  operated: () => 'may need it running in order to finish',
  pruned: (it) => `${it} manages`,
  child: () => 'is part of it',
  owner: () => 'owns it',
  manager: () => 'takes it along after its delete hooks',
  namespace: () => 'holds it',
};
const REASONS = [...NEEDS, ...Object.keys(BECAUSE)];

export function indexSteps<One extends Step>(steps: readonly One[]): ReadonlyMap<string, One> {
  return new Map(steps.map((step) => [step.ref.uid, step]));
}

/** Direct needs before those of the stack around it. */
export function mostTellingFirst(waits: readonly Wait[]): Wait[] {
  const rank = (wait: Wait): number => REASONS.indexOf(wait.reason) + (wait.indirect ? REASONS.length : 0);
  return waits.toSorted((a, b) => rank(a) - rank(b));
}

/** The order of waits follows that in which a cluster was listed, and a plan should read the same every time. */
function byName(waits: readonly Wait[], steps: StepsByUid): Wait[] {
  // A ProviderConfigUsage is named by a UID, which tells a person nothing.
  const isRecord = ({ uid }: Wait): number => Number(steps.get(uid)?.role === 'config-usage');
  const nameOf = ({ uid }: Wait): string => steps.get(uid)?.ref.name ?? '';
  return waits.toSorted((a, b) => isRecord(a) - isRecord(b) || compareText(nameOf(a), nameOf(b)));
}

export function namesOf(waits: readonly Wait[], steps: StepsByUid, most = 2): string {
  const refs = mostTellingFirst(waits).flatMap((wait) => steps.get(wait.uid)?.ref ?? []);
  return listOf(refs.map(label), most);
}

/** Why a step waits, or nothing if it starts at once. */
export function describeWaits(step: Step, steps: StepsByUid): string | undefined {
  if (step.method === 'sweep') return 'swept with its namespace';
  const waits = mostTellingFirst(byName(step.waitsFor, steps));
  const [first] = waits;
  const awaited = first && steps.get(first.uid);
  if (!first || !awaited) return undefined;
  const { reason } = first;
  const part = step.role === 'namespace' ? 'its content' : 'its stack';
  const it = first.indirect ? part : 'it';
  const because = isNeed(reason) ? `${RELATIONS[reason].verb} ${it}` : BECAUSE[reason](it);
  const others = waits.length > 1 ? `, and ${count(waits.length - 1, 'other')}` : '';
  return `after ${label(awaited.ref)}, which ${because}${first.inferred ? ' (inferred)' : ''}${others}`;
}

/** The managers that these steps have suspended first, each after those that would undo that. */
export function suspensionsOf(steps: readonly Step[]): ExactRef[] {
  return [...new Map(steps.flatMap(({ suspends = [] }) => suspends).map((ref) => [ref.uid, ref])).values()];
}

/** Those of them that are not deleted themselves, and so are still suspended when the run is done. */
export function lastingSuspensionsOf(steps: readonly Step[]): ExactRef[] {
  const planned = indexSteps(steps);
  return suspensionsOf(steps).filter(({ uid }) => !planned.has(uid));
}

/** One step for each thing outside the cluster. A Node and its NodeClaim, for one, stand for the same instance. */
export function withExternal<One extends Step>(steps: readonly One[]): One[] {
  const all = steps.filter(({ external }) => external);
  const byUid = indexSteps(all);
  return all.filter(({ ref, role, parent = '', external }) => {
    const hasId = role === 'plain' && external?.name !== ref.name;
    const ofParent = hasId ? byUid.get(parent)?.external : undefined;
    return !ofParent || ofParent.name !== external?.name || ofParent.fate !== external.fate;
  });
}

export function countExternal(steps: readonly Step[]): Record<External['fate'], number> {
  const counts = { destroyed: 0, kept: 0, unknown: 0 };
  for (const { external } of withExternal(steps)) if (external) counts[external.fate] += 1;
  return counts;
}

/** `2 cloud resources destroyed (1 with data), 1 kept and 3 of unknown fate`. */
export function describeFates(steps: readonly Step[]): string {
  const { destroyed, kept, unknown } = countExternal(steps);
  const withData = dataLostIn(steps).length;
  const data = withData > 0 ? ` (${withData} with data)` : '';
  const totals = [`${count(destroyed, 'cloud resource')} destroyed${data}`, `${kept} kept`];
  return listOf(unknown > 0 ? [...totals, `${unknown} of unknown fate`] : totals);
}

/** The steps that destroy data. Those that leave a final snapshot come last. */
export function dataLostIn<One extends Step>(steps: readonly One[]): One[] {
  const hasCopy = ({ external }: Step): number => Number(external?.finalSnapshot ?? false);
  return steps
    .filter(({ external }) => external?.fate === 'destroyed' && external.holdsData)
    .sort((a, b) => hasCopy(a) - hasCopy(b));
}

/** `holds data, no final snapshot`, or nothing for what destroys none. */
export function describeData({ fate, holdsData, finalSnapshot }: External): string | undefined {
  if (fate !== 'destroyed' || !holdsData) return undefined;
  if (finalSnapshot === undefined) return 'holds data';
  return `holds data, ${finalSnapshot ? 'final snapshot taken' : 'no final snapshot'}`;
}
