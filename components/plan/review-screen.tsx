'use client';

import { CircleCheck, FlaskConical, MousePointerClick, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Ref } from '@/lib/model/ref';
import { count } from '@/lib/model/wording';
import type { RequestError } from '../api/request';
import { ExportMenu } from '../export/export-menu';
import { fromTarget, toTarget } from '../navigation/targets';
import { useUrl } from '../navigation/use-url';
import { RehearsalDialog } from '../rehearsal/rehearsal-dialog';
import { Button, ButtonLink } from '../ui/button';
import { Notice } from '../ui/notice';
import { Page, PageTitle } from '../ui/page';
import { Failure, Loading, Placeholder } from '../ui/placeholder';
import { Confirmation } from './confirmation';
import { ExternalResources } from './external-resources';
import { Blockers, Warnings } from './notes';
import { PlanOptionsCard } from './plan-options';
import { StepList } from './step-list';
import { Suspensions } from './suspensions';
import { TargetList } from './target-list';
import { optionsIn } from './url-options';
import { usePlan } from './use-plan';

export function ReviewScreen(): ReactNode {
  const { params, href, update } = useUrl();
  const wanted = [...new Set(params.getAll('target'))];
  const targets = wanted.flatMap((target) => fromTarget(target) ?? []);
  const options = optionsIn(params);
  const isReadable = targets.length > 0 && targets.length === wanted.length;
  const { plan, error, planAgain } = usePlan(isReadable ? targets : [], options);
  const [refusal, setRefusal] = useState<RequestError>();

  if (!isReadable) {
    return (
      <Placeholder
        icon={MousePointerClick}
        title={wanted.length === 0 ? 'Nothing is picked' : 'This link is damaged'}
        action={<ButtonLink href={href('/')}>Go to the overview</ButtonLink>}
      >
        {wanted.length > 0 && 'One of its targets cannot be read. '}Pick what to take down in the graph.
      </Placeholder>
    );
  }

  const setTargets = (refs: Ref[]): void => update({ target: [...new Set(refs.map(toTarget))] }, 'push');
  // What blocks the targets has to go before them, which matters if they go in the order given.
  const include = (refs: Ref[]): void => setTargets([...refs, ...targets]);
  const lookAgain = (reason?: RequestError): void => {
    setRefusal(reason);
    planAgain();
  };

  return (
    <Page>
      <PageTitle
        title="Review the teardown"
        action={
          <>
            <ExportMenu path={plan && `plans/${plan.id}/export`} />
            <Button onClick={() => lookAgain()}>
              <RefreshCw /> Plan again
            </Button>
            <Button
              variant="primary"
              disabled={!plan?.removes.length}
              onClick={() => update({ rehearse: true }, 'push')}
            >
              <FlaskConical /> Rehearse
            </Button>
          </>
        }
      >
        Nothing is changed until you confirm.
      </PageTitle>
      <div className="grid items-start gap-6 md:grid-cols-[minmax(0,1fr)_16rem] lg:grid-cols-[minmax(0,1fr)_20rem]">
        <div className="flex min-w-0 flex-col gap-6">
          <TargetList targets={targets} isOrdered={options.inOrder} onChange={setTargets} />
          {refusal && <Refusal error={refusal} />}
          {error && <Failure error={error} />}
          {!plan && !error && <Loading>Planning the teardown of {count(targets.length, 'target')}</Loading>}
          {plan && (
            <>
              <Blockers blockers={plan.blockers} onInclude={include} />
              <Warnings warnings={plan.warnings} />
              <ExternalResources steps={plan.removes} />
              <Suspensions steps={plan.removes} />
              {plan.removes.length > 0 && <StepList steps={plan.removes} />}
              {plan.removes.length === 0 && plan.blockers.length === 0 && (
                <Placeholder icon={CircleCheck} title="There is nothing to delete">
                  None of the targets is in the cluster, and they left nothing behind.
                </Placeholder>
              )}
            </>
          )}
        </div>
        <div className="flex min-w-0 flex-col gap-4 md:sticky md:top-6">
          <PlanOptionsCard options={options} hasManyTargets={targets.length > 1} />
          {plan && plan.removes.length > 0 && (
            <Confirmation key={plan.id} plan={plan} onOutdated={lookAgain} />
          )}
        </div>
      </div>
      {plan && params.has('rehearse') && (
        <RehearsalDialog plan={plan} onClose={() => update({ rehearse: false })} />
      )}
    </Page>
  );
}

/** A run that is in the way is named in the hint. It gets a link only if it is this server's. */
function Refusal({ error: { message, hint } }: { error: RequestError }): ReactNode {
  const { href } = useUrl();
  const runPath = hint?.match(/^Follow that run at (\/runs\/[\w-]+)\.$/)?.[1];
  return (
    <Notice
      role="alert"
      tone="warn"
      title="Nothing was deleted. Look again: the plan below is a new one."
      action={runPath && <ButtonLink href={href(runPath)}>Follow that run</ButtonLink>}
    >
      {message} {!runPath && hint}
    </Notice>
  );
}
