import { label } from '@/lib/model/ref';
import { count } from '@/lib/model/wording';
import { describeFolded } from '@/lib/plan/bookkeeping';
import { ENDINGS } from '@/lib/report/content/run';
import {
  cameBack,
  describeDestruction,
  leftBehind,
  leftSuspended,
  madeAgain,
  notDone,
  pausesHeld,
  STANDING_WORDS,
  standingOf,
  whyLeft,
} from '@/lib/run/describe';
import type { StepState } from '@/lib/run/events';
import { durationOf, isOver, isUnfinished, type Run, type RunStep } from '@/lib/run/run';
import { formatNotes } from './plan';
import { color, safe } from '../terminal';

const PAINT: Record<StepState, (text: string) => string> = {
  queued: color.dim,
  waiting: color.dim,
  deleting: color.cyan,
  stuck: color.yellow,
  failed: color.red,
  gone: color.green,
  recreated: color.yellow,
};

const STATE_WIDTH = 9;
const STANDING_WIDTH = 12;

export function formatStep(step: RunStep, word = step.state.padEnd(STATE_WIDTH)): string {
  const { state, ref, external } = step;
  const detail = step.detail ?? (isOver(step) ? external?.why : undefined);
  return `${PAINT[state](word)} ${safe(label(ref))}${detail ? color.dim(`: ${safe(detail)}`) : ''}`;
}

export function formatReport(run: Run, howToGoOn: string): string {
  const { status, steps } = run;
  const seconds = Math.round(durationOf(run, Date.now()) / 1000);
  const totals = `${steps.filter(isOver).length} of ${count(steps.length, 'object')} gone in ${seconds} s, ${describeDestruction(run)}.`;
  const [headline] = ENDINGS[status];
  const [open, left] = [notDone(run), leftBehind(run)];
  const folded = describeFolded(open.steps);
  const wordOf = (step: RunStep): string =>
    STANDING_WORDS[standingOf(step, status)].toLowerCase().padEnd(STANDING_WIDTH);
  const nameOf = ({ ref }: Pick<RunStep, 'ref'>): string => safe(label(ref));
  const sections = [
    [color.bold(`${headline}:`), totals, safe(run.message ?? '')].filter(Boolean).join(' '),
    formatNotes('Changes since the review', run.blockers),
    section(open.heading, [
      ...open.steps.map((step) => formatStep(step, wordOf(step))),
      ...(folded ? [color.dim(safe(folded))] : []),
    ]),
    ...[cameBack(run), madeAgain(run)].map((listing) =>
      section(`${listing.heading}. ${listing.description}`, listing.steps.map(nameOf)),
    ),
    section(
      left.heading,
      left.steps.map((step) =>
        safe(`${step.external?.name ?? ''} of ${label(step.ref)}. ${whyLeft(step, status)}`),
      ),
    ),
    formatNotes(
      'Left in place',
      run.warnings.filter(({ code }) => code === 'left-by-tool'),
    ),
    section('Still paused', pausesHeld(run).steps.map(nameOf)),
    section(
      'Still suspended. Remove what was deleted from the source before you resume',
      leftSuspended(run).flatMap((manager) => [nameOf(manager), `  ${safe(manager.resume)}`]),
    ),
    isUnfinished(status) ? howToGoOn : '',
  ];
  return sections.filter(Boolean).join('\n\n');
}

function section(heading: string, lines: readonly string[]): string {
  return lines.length === 0 ? '' : [color.bold(heading), ...lines.map((line) => `  ${line}`)].join('\n');
}
