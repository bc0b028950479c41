import clsx from 'clsx';
import { useMemo, type ReactNode } from 'react';
import { describeWaits, indexSteps } from '@/lib/plan/describe';
import type { Step } from '@/lib/plan/plan';
import { matcherOf } from '@/lib/view/scope';
import { useUrl } from '../navigation/use-url';
import { FilterField } from '../ui/filter-field';
import { MarkLabel } from '../ui/mark';
import { withoutNamespace } from '../ui/name-parts';
import { FullRef } from '../ui/names';
import { PagedList } from '../ui/paged-list';
import { Section } from '../ui/section';
import { BOOKKEEPING_CLASSES, STEP_MARKS } from './step-marks';

export function StepList({ steps }: { steps: Step[] }): ReactNode {
  const matches = matcherOf(useUrl().params.get('filter') ?? undefined);
  const byUid = useMemo(() => indexSteps(steps), [steps]);
  const shown = steps.filter(({ ref }) => matches(ref));
  return (
    <Section
      title="What goes, in order"
      count={steps.length}
      description="Each object starts as soon as what it waits for is gone."
      action={<FilterField label="Filter the steps" />}
    >
      <div className="card @container overflow-hidden">
        {shown.length === 0 && <p className="text-muted p-4">No step matches the filter.</p>}
        <PagedList items={shown}>
          {(step, index) => (
            <StepRow
              key={step.ref.uid}
              step={step}
              why={describeWaits(step, byUid)}
              startsWave={step.wave !== shown[index - 1]?.wave}
            />
          )}
        </PagedList>
      </div>
    </Section>
  );
}

function StepRow({ step, why, startsWave }: { step: Step; why?: string; startsWave: boolean }): ReactNode {
  const { ref, role, wave, external, pause, disarm, overrides } = step;
  return (
    <li className={clsx('flex gap-3 pl-3', startsWave && 'not-first:border-t')}>
      <span
        title={`Wave ${wave}`}
        className={clsx(
          'bg-wash mt-2 h-5 min-w-5 shrink-0 rounded-full px-1 text-center text-xs/5 font-medium tabular-nums',
          !startsWave && 'invisible',
        )}
      >
        {wave}
      </span>
      <div
        className={clsx(
          'flex min-w-0 flex-1 gap-x-4 py-2 pr-3 @max-xl:flex-col',
          !startsWave && 'border-line/60 border-t',
        )}
      >
        <div className="min-w-0 flex-1">
          <span className={clsx(role === 'config-usage' && BOOKKEEPING_CLASSES)}>
            <FullRef of={ref} />
          </span>
          <p className="text-muted text-xs wrap-anywhere">
            {withoutNamespace(why ?? 'starts at once', ref.namespace)}
          </p>
        </div>
        <div className="flex flex-wrap gap-x-3 gap-y-0.5 pt-0.5 empty:hidden @xl:flex-col @xl:items-end">
          {external && <MarkLabel mark={STEP_MARKS[external.fate]} />}
          {pause && <MarkLabel mark={STEP_MARKS.pause} />}
          {disarm && <MarkLabel mark={STEP_MARKS.disarm} />}
          {overrides?.map((one) => (
            <MarkLabel key={one} mark={STEP_MARKS[one]} />
          ))}
        </div>
      </div>
    </li>
  );
}
