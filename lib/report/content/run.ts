import { label } from '@/lib/model/ref';
import { count } from '@/lib/model/wording';
import { countExternal } from '@/lib/plan/describe';
import type { RunStatus, StepState } from '@/lib/run/events';
import { isOver, leftBehind, type Run, type RunStep } from '@/lib/run/run';
import { runWithoutMessages } from '../messages';
import type { Origin } from '../origin';
import type { Block, Cell, Report, Section, Tone } from '../report';
import { findingSections } from './findings';
import { orderSection, type Standing } from './order-diagram';
import { fileNameOf, frameOf, nameOfTargets, notesSection, table, tableSection, timeOf } from './parts';
import { leftSection, type Aftermath } from './plan';

export const ENDINGS: Record<RunStatus, [word: string, Tone]> = {
  running: ['Still running', 'busy'],
  done: ['Done', 'good'],
  recreated: ['Recreated', 'warn'],
  blocked: ['Blocked', 'bad'],
  failed: ['Failed', 'bad'],
  'timed-out': ['Timed out', 'warn'],
  stalled: ['Stalled', 'warn'],
  interrupted: ['Interrupted', 'warn'],
  cancelled: ['Cancelled', 'neutral'],
  superseded: ['Superseded', 'neutral'],
};

/** The most pressing first. A report does not move, so its words say how far a step had come. */
const STANDINGS: Record<StepState, Standing> = {
  failed: { status: 'Failed', tone: 'bad' },
  stuck: { status: 'Stuck', tone: 'warn' },
  deleting: { status: 'Delete sent', tone: 'busy' },
  waiting: { status: 'Not started', tone: 'neutral' },
  queued: { status: 'Not started', tone: 'neutral' },
  recreated: { status: 'Recreated', tone: 'warn' },
  gone: { status: 'Gone', tone: 'good' },
};

export function runReport(whole: Run, origin: Origin, { findings = [], left = [] }: Aftermath = {}): Report {
  const run = origin.withMessages ? whole : runWithoutMessages(whole);
  const { targets, steps, blockers } = run;
  const { facts, footnotes } = frameOf(origin);
  const held = run.status === 'superseded' ? [] : steps.filter((step) => step.paused && !isOver(step));
  const open = steps.filter(({ state }) => state !== 'gone');
  const gone = steps.filter(({ state }) => state === 'gone');
  return {
    title: `Teardown of ${nameOfTargets(targets)}`,
    fileName: fileNameOf('run', targets[0]),
    verdict: verdictOf(run),
    facts: [
      ...facts,
      ['Started', `${timeOf(run.startedAt)} by ${run.actor}`],
      ['Ended', run.endedAt ? timeOf(run.endedAt) : 'not yet'],
      ['Run', run.id],
    ],
    sections: [
      ...notesSection('Blockers', 'bad', blockers),
      ...leftSection(left),
      ...tableSection(
        'Cloud resources left behind',
        ['Name in the cloud', 'Object', 'Why'],
        leftBehind(run).map((step) => [step.external?.name ?? '', label(step.ref), whyLeft(step)]),
      ),
      ...tableSection(
        'Pauses still held',
        ['Object'],
        held.map(({ ref }) => [label(ref)]),
      ),
      ...suspendedSection(run),
      ...notesSection('Warnings', 'warn', run.warnings),
      ...orderSection(steps, blockers, standingOf),
      ...tableSection('Not done', ['State', 'Object', 'Detail'], open.map(openRow)),
      ...tableSection('Gone', ['At', 'Object', 'Destroyed in the cloud'], gone.toSorted(byEnd).map(goneRow)),
      ...findingSections(findings, origin),
    ],
    footnotes,
  };
}

function verdictOf({ status, steps, message }: Run): Report['verdict'] {
  const [word, tone] = ENDINGS[status];
  const gone = steps.filter(isOver);
  const destroyed = count(countExternal(gone).destroyed, 'cloud resource');
  const totals = `${word}: ${gone.length} of ${count(steps.length, 'object')} gone, ${destroyed} destroyed.`;
  return { tone, text: message ? `${totals} ${message}` : totals };
}

function suspendedSection({ suspended = [] }: Run): Section[] {
  if (suspended.length === 0) return [];
  const blocks: Block[] = [
    table(
      ['Manager'],
      suspended.map(({ ref }) => [label(ref)]),
    ),
    { type: 'paragraph', text: 'Remove what was deleted from their sources, and then resume them:' },
    { type: 'commands', lines: suspended.map(({ resume }) => resume) },
  ];
  return [{ heading: 'Managers left suspended', blocks }];
}

function standingOf(steps: RunStep[]): Standing {
  const states = new Set<string>(steps.map(({ state }) => state));
  const standing = Object.entries(STANDINGS).find(([state]) => states.has(state))?.[1] ?? STANDINGS.queued;
  const gone = steps.filter(isOver).length;
  return gone > 0 && gone < steps.length
    ? { ...standing, status: `${standing.status}, ${gone} gone` }
    : standing;
}

function whyLeft({ external, startedAt }: RunStep): string {
  if (external?.fate === 'kept') return 'Kept by its policy';
  return startedAt ? 'Not seen to finish' : 'Not yet destroyed';
}

function openRow({ ref, state, detail = '' }: RunStep): (Cell | string)[] {
  const { status, tone } = STANDINGS[state];
  return [{ text: status, tone }, label(ref), detail];
}

function goneRow({ ref, goneAt = '', external }: RunStep): string[] {
  return [goneAt.slice(11, 19), label(ref), external?.fate === 'destroyed' ? external.name : ''];
}

function byEnd(a: RunStep, b: RunStep): number {
  return (a.goneAt ?? '').localeCompare(b.goneAt ?? '');
}
