import { isNeed, NEEDS, RELATIONS, type NeedRelation } from '@/lib/graph/relations';
import { label, type ExactRef } from '@/lib/model/ref';
import { compareText, count, listOf } from '@/lib/model/wording';
import type { Blocker, External, Step, Wait, Warning } from './plan';
import { describeTool } from './tool-steps';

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
  node: () => 'has to be gone before the nodes go',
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
  // All that it waits for, the uninstall waits for too.
  const uninstall = step.waitsFor.map(({ uid }) => steps.get(uid)).find((one) => one?.tool);
  if (uninstall && uninstall.ref.uid === step.parent) return `goes when ${describeTool(uninstall)}`;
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
  const repeats = new Set<One>();
  const named = new Set<string>();
  for (const step of all) {
    const { type, fate } = step.external ?? {};
    const id = idOf(step);
    const parent = byUid.get(step.parent ?? '');
    if (parent && step.role === 'plain' && parent.external?.fate === fate) {
      if (id !== undefined && parent.external?.name === id) repeats.add(step);
      // As with a Gateway, whose load balancer is that of the Service that it owns.
      else if (type && parent.external?.type === type && idOf(parent) === undefined) repeats.add(parent);
    }
    if (!type || id === undefined || repeats.has(step)) continue;
    const key = [type, id, fate].join('\n');
    if (named.has(key)) repeats.add(step);
    named.add(key);
  }
  return all.filter((step) => !repeats.has(step));
}

/** An object that does not say its ID lends its own name, which proves nothing. */
function idOf({ ref, external }: Step): string | undefined {
  return external?.name === ref.name ? undefined : external?.name;
}

export function hasHiddenSteps(notes: readonly (Blocker | Warning)[]): boolean {
  return notes.some(({ hidesSteps }) => hidesSteps);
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

/** The steps that destroy data, the gravest first: by what is known of a final snapshot, then by size. */
export function dataLostIn<One extends Step>(steps: readonly One[]): One[] {
  const safety = ({ external }: Step): number => [false, undefined, true].indexOf(external?.finalSnapshot);
  const size = ({ external }: Step): number => external?.sizeBytes ?? 0;
  return withExternal(steps)
    .filter(({ external }) => external?.fate === 'destroyed' && external.holdsData)
    .sort((a, b) => safety(a) - safety(b) || size(b) - size(a));
}

/** `holds data, 500 GiB, no final snapshot`, or nothing for what destroys none. */
export function describeData({ fate, holdsData, finalSnapshot, sizeBytes }: External): string | undefined {
  if (fate !== 'destroyed' || !holdsData) return undefined;
  const copy = finalSnapshot ? 'final snapshot taken' : 'no final snapshot';
  return ['holds data', sizeBytes && describeSize(sizeBytes), finalSnapshot !== undefined && copy]
    .filter(Boolean)
    .join(', ');
}

const SIZE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];

export function describeSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(bytes) / 10), SIZE_UNITS.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${SIZE_UNITS[power] ?? ''}`;
}
