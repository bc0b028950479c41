import type { ReactNode } from 'react';
import { textOf } from '@/lib/model/message';
import { count } from '@/lib/model/wording';
import { hasHiddenSteps } from '@/lib/plan/describe';
import {
  cameBack,
  describeDestruction,
  isDoneInDoubt,
  leftBehind,
  madeAgain,
  pausesHeld,
  whyLeft,
  type Listing,
} from '@/lib/run/describe';
import type { RunStatus } from '@/lib/run/events';
import { isOver, type Run } from '@/lib/run/run';
import { LeaksAfterRun } from '../emptying/leaks-after-run';
import { ExternalList } from '../plan/external-resources';
import { Blockers, Warnings } from '../plan/notes';
import { ButtonLink } from '../ui/button';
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
  cancelled: 'The run was cancelled.',
  superseded: 'A later run took over what was left.',
};

const DONE_IN_DOUBT = 'Every approved object is gone, but not every cloud resource was seen to go.';

/** How a run ended, and all that it leaves for a person to look after. */
export function Report({ run, review }: { run: Run; review: string }): ReactNode {
  const left = leftBehind(run);
  return (
    <section aria-label="Report" className="flex flex-col gap-6">
      <Notice
        tone={isDoneInDoubt(run) ? 'warn' : STATUS_MARKS[run.status].tone}
        title={isDoneInDoubt(run) ? DONE_IN_DOUBT : VERDICTS[run.status]}
      >
        {run.message && <p className="text-ink">{textOf(run.message)}</p>}
        {hasHiddenSteps(run.warnings) && 'Of what you may see: '}
        {totalsOf(run, left)}
      </Notice>
      <LeaksAfterRun run={run} />
      <Blockers
        blockers={run.blockers}
        waysOutOf={() => <ButtonLink href={review}>Review the change</ButtonLink>}
      />
      <Objects {...pausesHeld(run)} />
      <StillSuspended run={run} />
      <Objects {...cameBack(run)} />
      <Objects {...madeAgain(run)} />
      <ExternalList
        title={left.heading}
        description={left.description}
        steps={left.steps}
        noteOf={(step) => (
          <span className="text-muted w-full text-xs wrap-anywhere">{whyLeft(step, run.status)}</span>
        )}
      />
      <Warnings warnings={run.warnings} />
    </section>
  );
}

function totalsOf(run: Run, left: Listing): string {
  const totals = `${count(run.steps.filter(isOver).length, 'object')} deleted, ${describeDestruction(run)}`;
  const known = left.steps.filter(({ external }) => external?.fate !== 'unknown').length;
  if (known > 0) return `${totals}, ${known} left behind.`;
  // Neither an unknown fate nor work that a later run took over allows that claim.
  return left.steps.length > 0 || run.status === 'superseded' ? `${totals}.` : `${totals}, none left behind.`;
}

function Objects({ heading, description, steps }: Listing): ReactNode {
  if (steps.length === 0) return null;
  return (
    <Section title={heading} count={steps.length} description={description}>
      <RefList refs={steps.map(({ ref }) => ref)} first={12} />
    </Section>
  );
}
