import type { ReactNode } from 'react';
import { count } from '@/lib/model/wording';
import { countExternal } from '@/lib/plan/describe';
import type { RunStatus } from '@/lib/run/events';
import { isOver, leftBehind, type Run, type RunStep } from '@/lib/run/run';
import { ExternalList } from '../plan/external-resources';
import { Blockers, Warnings } from '../plan/notes';
import { Notice } from '../ui/notice';
import { RefList } from '../ui/ref-list';
import { Section } from '../ui/section';
import { STATUS_MARKS } from './run-marks';
import { StillSuspended } from './still-suspended';

const VERDICTS: Record<RunStatus, string> = {
  running: 'The run is under way.',
  done: 'Everything that was approved is gone.',
  recreated: 'Everything that was approved went, but some of it came back.',
  blocked: 'The cluster changed since the review, so the run stopped.',
  failed: 'The run stopped on an error.',
  'timed-out': 'The run ran out of time.',
  stalled: 'The run stopped moving. It can be resumed once the cause is fixed.',
  interrupted: 'The run was interrupted. It can be resumed where it stopped.',
  cancelled: 'The run was cancelled. What was deleted stays deleted.',
  superseded: 'A later run took over what was left.',
};

/** How a run ended, and all that it leaves for a person to look after. */
export function Report({ run }: { run: Run }): ReactNode {
  const gone = run.steps.filter(isOver);
  const left = leftBehind(run);
  return (
    <section aria-label="Report" className="flex flex-col gap-6">
      <Notice tone={STATUS_MARKS[run.status].tone} title={VERDICTS[run.status]}>
        {run.message && <p className="text-ink">{run.message}</p>}
        {count(gone.length, 'object')} deleted, {count(countExternal(gone).destroyed, 'cloud resource')}{' '}
        destroyed, {left.length === 0 ? 'none' : left.length} left behind.
      </Notice>
      <Blockers blockers={run.blockers} />
      <Objects
        title="Pauses still held"
        description="Crossplane does not reconcile these until the run is resumed or cancelled."
        steps={run.status === 'superseded' ? [] : run.steps.filter((step) => step.paused && !isOver(step))}
      />
      <StillSuspended run={run} />
      <Objects
        title="Came back"
        description="Something made these again under the same name. The new ones were left alone."
        steps={run.steps.filter(({ state }) => state === 'recreated')}
      />
      <ExternalList
        title="Cloud resources left behind"
        description="They may still be billed."
        steps={left}
        noteOf={(step) => <span className="text-muted w-full text-xs">{whyLeft(step)}</span>}
      />
      <Warnings warnings={run.warnings} />
    </section>
  );
}

function whyLeft({ external, startedAt }: RunStep): string {
  if (external?.fate === 'kept') return 'Kept by its policy.';
  return startedAt ? 'Its deletion had begun, but was not seen to finish.' : 'The run did not get to it.';
}

function Objects({
  title,
  description,
  steps,
}: {
  title: string;
  description: string;
  steps: RunStep[];
}): ReactNode {
  if (steps.length === 0) return null;
  return (
    <Section title={title} count={steps.length} description={description}>
      <RefList refs={steps.map(({ ref }) => ref)} first={12} />
    </Section>
  );
}
