import { label } from '@/lib/model/ref';
import { count } from '@/lib/model/wording';
import { countExternal } from '@/lib/plan/describe';
import { ENDINGS } from '@/lib/report/content/run';
import type { StepState } from '@/lib/run/events';
import { isOver, isUnfinished, leftBehind, type Run, type RunStep } from '@/lib/run/run';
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

export function formatStep({ state, ref, detail }: RunStep): string {
  return `${PAINT[state](state.padEnd(9))} ${safe(label(ref))}${detail ? color.dim(`: ${safe(detail)}`) : ''}`;
}

export function formatReport(run: Run, howToGoOn: string): string {
  const gone = run.steps.filter(isOver);
  const seconds = Math.round((Date.parse(run.endedAt ?? run.startedAt) - Date.parse(run.startedAt)) / 1000);
  const totals = `${gone.length} of ${count(run.steps.length, 'object')} gone in ${seconds} s, ${count(countExternal(gone).destroyed, 'cloud resource')} destroyed.`;
  const fateOf = (step: RunStep): string =>
    step.external?.fate === 'kept' ? 'kept by its policy' : 'not yet destroyed';
  const [headline] = ENDINGS[run.status];
  const sections = [
    [color.bold(`${headline}:`), totals, safe(run.message ?? '')].filter(Boolean).join(' '),
    formatNotes('Changes since the review', run.blockers),
    section('Not done', run.steps.filter(({ state }) => state !== 'gone').map(formatStep)),
    section(
      'Cloud resources left behind',
      leftBehind(run).map((step) =>
        safe(`${step.external?.name ?? ''} of ${label(step.ref)}, ${fateOf(step)}`),
      ),
    ),
    section(
      'Still paused',
      run.steps.filter(({ paused }) => paused).map(({ ref }) => safe(label(ref))),
    ),
    section(
      'Still suspended. Remove what was deleted from the source before you resume',
      (run.suspended ?? []).flatMap(({ ref, resume }) => [safe(label(ref)), `  ${safe(resume)}`]),
    ),
    isUnfinished(run.status) ? howToGoOn : '',
  ];
  return sections.filter(Boolean).join('\n\n');
}

function section(heading: string, lines: readonly string[]): string {
  return lines.length === 0 ? '' : [color.bold(heading), ...lines.map((line) => `  ${line}`)].join('\n');
}
