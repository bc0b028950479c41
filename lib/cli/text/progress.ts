import { createLogUpdate } from 'log-update';
import { label } from '@/lib/model/ref';
import { eventWithoutMessages, findingWithoutMessages } from '@/lib/report/messages';
import { foldRun, needsAttention } from '@/lib/run/describe';
import { estimateRest } from '@/lib/run/estimate';
import type { RunEvent } from '@/lib/run/events';
import { applyEvents, isOver, type Run, type RunStep } from '@/lib/run/run';
import type { OpenSource } from '@/lib/server/opened';
import { stallReporter } from '../stalls';
import { color, safe } from '../terminal';
import { formatFindings } from './findings';
import { formatStep } from './run';

const BAR_WIDTH = 24;
const MOST_ROWS = 10;
const REDRAW_MS = 100;
const EXPLAIN_MS = 10_000;
const MOST_WAITS = 3;
const REMIND_MS = { panel: 1000, log: 30_000 };

interface Display {
  /** What a resumed run did before this time is not shown again. */
  since: string;
  stream: NodeJS.WriteStream;
  withMessages: boolean;
}

/** Shows a run from now until it stops: a live panel on a terminal, and plain lines in a log. */
export function showProgress(
  opened: OpenSource,
  id: string,
  { since, stream, withMessages }: Display,
): Promise<void> {
  const panel = stream.isTTY ? createLogUpdate(stream, { showCursor: true }) : undefined;
  const newStalls = stallReporter(opened);
  const pending: RunEvent[] = [];
  let run: Run | undefined;

  const write = (lines: readonly string[]): void => {
    if (lines.length > 0) panel?.clear();
    stream.write(lines.map((line) => `${line}\n`).join(''));
    if (run?.status === 'running') panel?.(panelFor(run, opened.source.clock.now()));
  };

  const draw = (): void => {
    if (pending.length === 0) return;
    const events = pending.splice(0);
    run = applyEvents(run, events);
    const recent = events.filter(({ at }) => at >= since);
    if (run) write(linesFor(run, recent, panel !== undefined));
  };

  const explain = async (): Promise<void> => {
    const findings = await newStalls(run?.steps ?? []);
    if (findings.length > 0)
      write(['', formatFindings(withMessages ? findings : findings.map(findingWithoutMessages)), '']);
  };

  /** Time runs out while nothing happens. A panel is redrawn, and a log is told now and then what is holding it. */
  const remind = (): void =>
    write(panel || run?.status !== 'running' ? [] : reminderFor(run, opened.source.clock.now()));

  const timers = [
    setInterval(draw, REDRAW_MS),
    setInterval(() => void explain(), EXPLAIN_MS),
    setInterval(remind, panel ? REMIND_MS.panel : REMIND_MS.log),
  ];
  return new Promise((resolve) => {
    opened.teardowns.follow(id, 0, {
      onEvent: (event) => pending.push(withMessages ? event : eventWithoutMessages(event)),
      onEnd() {
        timers.forEach(clearInterval);
        draw();
        panel?.clear();
        resolve();
      },
    });
  });
}

function linesFor(run: Run, events: readonly RunEvent[], hasPanel: boolean): string[] {
  const steps = new Map(run.steps.map((step) => [step.ref.uid, step]));
  const shown = new Set(foldRun(run.steps).map(({ ref }) => ref.uid));
  return events.flatMap((event) => {
    const time = color.dim(event.at.slice(11, 19));
    if (event.type === 'status' && event.status === 'running' && event.message)
      return `${time} ${safe(event.message)}`;
    if (event.type === 'intent' && !['delete', 'touch', 'mark'].includes(event.action)) {
      return `${time} ${event.action.padEnd(9)} ${safe(label(event.ref))}`;
    }
    const step = event.type === 'step' && steps.get(event.uid);
    // The run cannot go on until a person has read this, so it must not scroll away with the panel.
    if (step && step.command && event.state === 'waiting' && event.refused)
      return `${time} ${formatStep({ ...step, state: event.state, detail: event.detail })}`;
    // Waiting follows from the plan, and the panel shows all that is under way.
    if (!step || ['queued', 'waiting'].includes(event.state) || (hasPanel && !isOver(event))) return [];
    if (!shown.has(event.uid) && !needsAttention(event)) return [];
    return `${time} ${formatStep({ ...step, state: event.state, detail: event.detail })}`;
  });
}

function panelFor(run: Run, now: number): string {
  const { steps } = run;
  const gone = steps.filter(isOver).length;
  const filled = Math.round((BAR_WIDTH * gone) / Math.max(steps.length, 1));
  const bar = color.green('█'.repeat(filled)) + color.dim('░'.repeat(BAR_WIDTH - filled));
  const open = mostPressingFirst(steps);
  const estimate = estimateRest(run, now);
  return [
    '',
    `${bar} ${gone} of ${steps.length}${estimate ? color.dim(`, ${estimate.time} left`) : ''}`,
    ...open.slice(0, MOST_ROWS).map((step) => formatStep(step)),
    ...moreThan(MOST_ROWS, open),
  ].join('\n');
}

/** A step that only waits for another is left out, since that other is the reason. */
function reminderFor(run: Run, now: number): string[] {
  const { steps } = run;
  const left = new Set(steps.filter((step) => !isOver(step)).map(({ ref }) => ref.uid));
  const holding = mostPressingFirst(steps).filter(
    ({ state, waitsFor }) => state !== 'waiting' || !waitsFor.some(({ uid }) => left.has(uid)),
  );
  const estimate = estimateRest(run, now);
  const time = color.dim(new Date(now).toISOString().slice(11, 19));
  const since = ({ startedAt }: RunStep): string =>
    startedAt ? ` (for ${Math.round((now - Date.parse(startedAt)) / 1000)} s)` : '';
  return [
    `${time} ${steps.length - left.size} of ${steps.length} gone.${estimate ? ` There should be ${estimate.time} left.` : ''}`,
    ...[
      ...holding.slice(0, MOST_WAITS).map((step) => formatStep(step) + since(step)),
      ...moreThan(MOST_WAITS, holding),
    ].map((line) => `         ${line}`),
  ];
}

function mostPressingFirst(steps: readonly RunStep[]): RunStep[] {
  const rows = foldRun(steps.filter((step) => !isOver(step)));
  return (['failed', 'stuck', 'deleting', 'waiting'] as const).flatMap((wanted) =>
    rows.filter(({ state }) => state === wanted),
  );
}

function moreThan(most: number, rows: readonly RunStep[]): string[] {
  return rows.length > most ? [color.dim(`and ${rows.length - most} more`)] : [];
}
