import clsx from 'clsx';
import { EyeOff } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTransition, type ReactNode } from 'react';
import { count } from '@/lib/model/wording';
import { countExternal, dataLostIn, hasHiddenSteps, lastingSuspensionsOf } from '@/lib/plan/describe';
import type { Plan } from '@/lib/plan/plan';
import { estimatePlan } from '@/lib/run/estimate';
import { post, RequestError } from '../api/request';
import { useAction } from '../api/use-action';
import { useApiUrl } from '../api/use-api';
import { useSource } from '../api/use-source';
import { useUrl } from '../navigation/use-url';
import { TEXT_OF_TONE, type Tone } from '../ui/mark';
import { Breakable } from '../ui/names';
import { ErrorNotice, Notice } from '../ui/notice';
import { TypedConfirmation } from '../ui/typed-confirmation';
import { useReview } from './use-review';
import { VerdictLine } from './verdict-line';

/** The cluster has changed, or the plan has expired. */
const OUTDATED = [404, 409];

interface ConfirmationProps {
  plan: Plan;
  onOutdated: (reason: RequestError) => void;
}

export function Confirmation({ plan, onOutdated }: ConfirmationProps): ReactNode {
  const { cluster, readOnly, type, arming } = useSource();
  const { href, params } = useUrl();
  const { first } = useReview();
  const apiUrl = useApiUrl();
  const router = useRouter();
  // The run has started, but its page may take a while to load.
  const [isLeaving, leave] = useTransition();
  const start = useAction(async () => {
    try {
      const { id } = await post<{ id: string }>(apiUrl('runs'), { planId: plan.id });
      leave(() => router.push(href(`/runs/${id}`, { back: params.get('back') ?? undefined })));
    } catch (error) {
      if (!(error instanceof RequestError && OUTDATED.includes(error.status ?? 0))) throw error;
      onOutdated(error);
    }
  });
  const isCopy = type === 'dump' || type === 'snapshot';
  const estimate = plan.blockers.length === 0 && estimatePlan(plan.removes);

  return (
    <section aria-label="Confirmation" className="card divide-y *:p-4">
      <div className="wrap-anywhere">
        <p className="text-muted text-xs">{isCopy ? `From the ${type}` : 'In the cluster'}</p>
        <p className="text-base font-semibold">
          <Breakable text={plan.cluster.name} />
        </p>
        {type === 'live' && (
          <p className="text-muted text-xs">
            {cluster.server}, as {cluster.user}
          </p>
        )}
      </div>
      <Totals plan={plan} />
      {hasHiddenSteps(plan.blockers) ? (
        <p className={clsx('flex gap-2', TEXT_OF_TONE.warn)}>
          <EyeOff className="mt-0.5 size-4" />
          These count only what you may see. The rest of the plan may destroy more.
        </p>
      ) : (
        plan.verdict && <VerdictLine verdict={plan.verdict} />
      )}
      {estimate && (
        <p>
          It should take <span className="font-semibold">{estimate.time}</span>.
          <span className="text-muted block text-xs wrap-anywhere">{estimate.basis}</span>
        </p>
      )}
      <div className="flex flex-col gap-3">
        {plan.blockers.length > 0 ? (
          <Notice tone="bad" title={`Held up by ${count(plan.blockers.length, 'blocker')}`}>
            It can start once there are none.
          </Notice>
        ) : arming?.isArmed === false ? (
          <Notice tone="neutral" title="This context is read-only until it is armed">
            Arm it in the banner above.
          </Notice>
        ) : readOnly ? (
          <Notice tone="neutral" title={isCopy ? `A ${type} cannot be changed` : 'This server is read-only'}>
            The plan can be read and shared, but not run from here.
          </Notice>
        ) : (
          <TypedConfirmation
            phrase={plan.options.select?.name ?? first?.name ?? plan.cluster.name}
            action={`Delete ${count(plan.removes.length, 'object')}`}
            isPending={start.isPending || isLeaving}
            onConfirm={start.run}
          />
        )}
        <ErrorNotice error={start.error} />
      </div>
    </section>
  );
}

function Totals({ plan: { removes, warnings } }: { plan: Plan }): ReactNode {
  const { destroyed, kept, unknown } = countExternal(removes);
  const data = dataLostIn(removes);
  const withoutSnapshot = data.filter(({ external }) => external?.finalSnapshot === false).length;
  const overridden = removes.filter(({ overrides }) => overrides).length;
  const paused = removes.filter(({ pause }) => pause).length;
  const cleared = removes.filter(({ disarm }) => disarm).length;
  const suspended = lastingSuspensionsOf(removes).length;
  return (
    <dl className="flex flex-col gap-1.5">
      <Total name="Objects deleted" amount={removes.length} />
      <Total
        name="Cloud resources destroyed"
        amount={destroyed}
        tone={destroyed > 0 && data.length === 0 ? 'bad' : undefined}
      />
      {data.length > 0 && (
        <Total
          name="Of those, with data"
          amount={data.length}
          tone="bad"
          why={withoutSnapshot > 0 ? `${withoutSnapshot} with no final snapshot.` : undefined}
        />
      )}
      <Total name="Cloud resources kept" amount={kept} />
      {unknown > 0 && (
        <Total
          name="Of unknown fate"
          amount={unknown}
          tone="warn"
          why="These may destroy more outside the cluster."
        />
      )}
      {warnings.length > 0 && <Total name="Warnings" amount={warnings.length} tone="warn" />}
      {overridden > 0 && <Total name="Objects under an override" amount={overridden} tone="warn" />}
      {paused > 0 && (
        <Total name="Paused first" amount={paused} why="So that they do not make their parts again." />
      )}
      {suspended > 0 && (
        <Total name="Managers left suspended" amount={suspended} why="The report says how to resume them." />
      )}
      {cleared > 0 && (
        <Total
          name="Recorded deletes cleared"
          amount={cleared}
          why="So that no Usage replays them too early."
        />
      )}
    </dl>
  );
}

function Total({
  name,
  amount,
  why,
  tone,
}: {
  name: string;
  amount: number;
  why?: string;
  tone?: Tone;
}): ReactNode {
  return (
    <div className={clsx('grid grid-cols-[1fr_auto]', tone && [TEXT_OF_TONE[tone], 'font-medium'])}>
      <dt>{name}</dt>
      <dd className="font-semibold tabular-nums">{amount}</dd>
      {why && <dd className="text-muted col-span-2 text-xs font-normal">{why}</dd>}
    </div>
  );
}
