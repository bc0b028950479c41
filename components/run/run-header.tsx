import { Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { estimateRest } from '@/lib/run/estimate';
import { isOpen, isUnfinished, summarize, type Run } from '@/lib/run/run';
import { post } from '../api/request';
import { useAction } from '../api/use-action';
import { useApiUrl } from '../api/use-api';
import { useMayAct } from '../api/use-may-act';
import { ExportMenu } from '../export/export-menu';
import { useWayBack } from '../plan/back-to-plan';
import { STEP_MARKS } from '../plan/step-marks';
import { STUCK } from '../stuck/finding-marks';
import { Button, ButtonLink } from '../ui/button';
import { MarkLabel } from '../ui/mark';
import { ErrorNotice } from '../ui/notice';
import { PageTitle } from '../ui/page';
import { Progress } from '../ui/progress';
import { Ago, Elapsed, useNow } from '../ui/time';
import { CancelDialog } from './cancel-dialog';
import { STATUS_MARKS } from './run-marks';
import { titleOfRun } from './run-title';

interface RunHeaderProps {
  run: Run;
  /** The link that reviews the same teardown again. */
  review: string;
  onChange: () => void;
}

export function RunHeader({ run, review, onChange }: RunHeaderProps): ReactNode {
  const cancelling = useMayAct(isOpen(run.status) ? { action: 'run.cancel', run: run.id } : undefined);
  const resuming = useMayAct(isUnfinished(run.status) ? { action: 'run.resume', run: run.id } : undefined);
  const lack = cancelling.reason ?? resuming.reason;
  const apiUrl = useApiUrl();
  const [isCancelling, setCancelling] = useState(false);
  const resume = useAction(() => post(apiUrl(`runs/${run.id}/resume`)).then(onChange));
  const { gone, stuck, unknown, total } = summarize(run);
  const wayBack = useWayBack();
  const mark = STATUS_MARKS[run.status];

  const actions = (
    <>
      <ExportMenu path={`runs/${run.id}/export`} hasMessages />
      {!['running', 'done', 'superseded'].includes(run.status) && (
        <ButtonLink href={review}>Review again</ButtonLink>
      )}
      {wayBack && run.status === 'done' && (
        <ButtonLink variant="primary" href={wayBack}>
          Go on with the plan
        </ButtonLink>
      )}
      {cancelling.mayAct && <Button onClick={() => setCancelling(true)}>Cancel run…</Button>}
      {resuming.mayAct && (
        <Button variant="primary" icon={Play} isPending={resume.isPending} onClick={() => resume.run()}>
          Resume
        </Button>
      )}
    </>
  );

  return (
    <div className="bg-panel flex shrink-0 flex-col gap-3 border-b p-4 sm:px-6">
      <PageTitle title={`Teardown${run.select ? ':' : ' of'} ${titleOfRun(run)}`} action={actions}>
        Started <Ago time={run.startedAt} /> by {run.actor} in {run.cluster.name}
      </PageTitle>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 whitespace-nowrap tabular-nums">
        <span role="status" aria-label="Status" className="flex">
          <MarkLabel mark={mark} className="text-sm!" />
        </span>
        <span className="font-medium">
          {gone} of {total} gone
        </span>
        {isOpen(run.status) && stuck > 0 && (
          <MarkLabel mark={{ ...STUCK, word: `${stuck} stuck` }} className="text-sm!" />
        )}
        {unknown > 0 && (
          <MarkLabel
            mark={{ ...STEP_MARKS.unknown, word: `${unknown} of unknown fate` }}
            className="text-sm!"
          />
        )}
        <div className="flex-1 basis-24 max-sm:order-last max-sm:basis-full">
          <Progress label="Objects gone" done={gone} total={total} tone={mark.tone} />
        </div>
        <span className="text-muted">
          <Elapsed run={run} />
          <TimeLeft run={run} />
        </span>
      </div>
      {lack && (
        <p className="text-muted text-xs wrap-anywhere">
          You cannot {cancelling.mayAct ? 'resume' : 'change'} this run. {lack}
        </p>
      )}
      <ErrorNotice error={resume.error} />
      {isCancelling && isOpen(run.status) && (
        <CancelDialog runId={run.id} onCancelled={onChange} onClose={() => setCancelling(false)} />
      )}
    </div>
  );
}

function TimeLeft({ run }: { run: Run }): ReactNode {
  const estimate = estimateRest(run, useNow());
  return estimate && <span title={estimate.basis}> · {estimate.time} left</span>;
}
