import { label } from '@/lib/model/ref';
import { count } from '@/lib/model/wording';
import { describeBookkeeping, describeFolded, foldBookkeeping, type Folded } from '@/lib/plan/bookkeeping';
import {
  dataLostIn,
  describeData,
  describeFates,
  describeWaits,
  indexSteps,
  lastingSuspensionsOf,
  suspensionsOf,
} from '@/lib/plan/describe';
import { describeTool } from '@/lib/plan/tool-steps';
import { describeOverrides } from '@/lib/plan/overrides';
import type { Blocker, Plan, Step, Verdict, Warning } from '@/lib/plan/plan';
import { estimatePlan } from '@/lib/run/estimate';
import { color, paragraph, safe } from '../terminal';

export function formatPlan({
  cluster,
  removes,
  blockers,
  warnings,
  verdict,
}: Pick<Plan, 'cluster' | 'removes' | 'blockers' | 'warnings' | 'verdict'>): string {
  const sections = [
    formatNotes(color.red('Blocked'), blockers),
    formatNotes(color.yellow('Warnings'), warnings),
    formatSuspensions(removes),
    formatSteps(removes),
    // What a terminal shows last is what is on the screen when the question comes.
    formatDataLost(removes),
    verdict && formatVerdict(verdict),
    blockers.length === 0 && formatEstimate(removes),
    `${summaryOf(removes)} on ${color.bold(safe(cluster.name))}.`,
    removes.length > 0 && reminderOf(blockers),
  ];
  return sections.filter(Boolean).join('\n\n');
}

function formatVerdict({ status, message }: Verdict): string {
  const paint = { clean: color.green, warned: color.yellow, skipped: color.yellow, harmful: color.red }[
    status
  ];
  return paint(paragraph('', safe(message)));
}

/** A long plan pushes its blockers off the screen, and must not end as if all were well. */
function reminderOf([first, ...others]: readonly Blocker[]): string {
  if (!first) return '';
  const more = others.length > 0 ? ` See also the ${count(others.length, 'other blocker')} above.` : '';
  return color.red(paragraph('', `It cannot start: ${safe(first.message)}${more}`));
}

export function formatNotes(heading: string, notes: readonly (Blocker | Warning)[]): string {
  if (notes.length === 0) return '';
  const lines = notes.flatMap((note) => [
    paragraph('  - ', safe(note.message)),
    ...[note.hint, flagsFor(note)].flatMap((line) =>
      line ? [color.dim(paragraph('    ', safe(line)))] : [],
    ),
  ]);
  return [color.bold(heading), ...lines].join('\n');
}

function flagsFor(note: Blocker | Warning): string {
  const ways = [
    note.code === 'outside-user' &&
      note.include &&
      `To include it, add it to the targets${note.includeUsers ? ', or add --include-users' : ''}.`,
    'suspend' in note && note.suspend && 'To suspend it, add --suspend-managers.',
    'override' in note && note.override && `To override it, add --override ${note.override}.`,
  ];
  return ways.filter(Boolean).join(' ');
}

function formatSuspensions(steps: readonly Step[]): string {
  const lasting = lastingSuspensionsOf(steps);
  const lines = suspensionsOf(steps).map(
    (ref) =>
      `  ${safe(label(ref))}${lasting.includes(ref) ? color.yellow('  stays suspended afterwards') : ''}`,
  );
  return lines.length === 0 ? '' : [color.bold('Suspended first'), ...lines].join('\n');
}

function formatDataLost(steps: readonly Step[]): string {
  const lines = dataLostIn(steps).map((step) => `  ${safe(label(step.ref))}${formatExternal(step)}`);
  return lines.length === 0 ? '' : [color.bold(color.red('Data destroyed')), ...lines].join('\n');
}

function formatEstimate(steps: readonly Step[]): string | undefined {
  const estimate = estimatePlan(steps);
  return estimate && paragraph('', safe(`It should take ${estimate.time}. ${estimate.basis}`));
}

function formatSteps(all: readonly Step[]): string {
  const steps = foldBookkeeping(all);
  const byUid = indexSteps(steps);
  const lines = steps.flatMap((step, index) => {
    const heading = step.wave === steps[index - 1]?.wave ? [] : [color.bold(`Wave ${step.wave}`)];
    return [...heading, ...formatStep(step, describeWaits(step, byUid))];
  });
  const folded = describeFolded(steps);
  const footnote = folded ? [color.dim(paragraph('', safe(`${folded} -o json lists everything.`)))] : [];
  return [...lines, ...footnote].join('\n');
}

function formatStep(step: Folded, waits: string | undefined): string[] {
  const name = `  ${safe(label(step.ref))}`;
  const notes = [
    describeTool(step),
    waits,
    describeBookkeeping(step),
    step.pause && 'paused until then',
    step.disarm && 'its refused delete is cleared first, so that it is not replayed early',
    describeOverrides(step),
  ].filter(Boolean);
  const why = notes.length > 0 ? [color.dim(paragraph('      ', safe(notes.join('; '))))] : [];
  const doubt = step.external?.why ? [color.dim(paragraph('      ', safe(step.external.why)))] : [];
  return [name + formatExternal(step), ...why, ...doubt];
}

function formatExternal({ external }: Step): string {
  if (!external) return '';
  if (external.fate === 'unknown') return color.yellow('  fate unknown');
  const name = safe(external.name);
  if (external.fate === 'kept') return `  keeps ${name}`;
  const data = describeData(external);
  return color.red(`  destroys ${name}${data ? ` (${data})` : ''}`);
}

function summaryOf(steps: readonly Step[]): string {
  if (steps.length === 0) return 'Nothing to remove';
  return `${count(steps.length, 'object')} to remove, ${describeFates(steps)},`;
}
