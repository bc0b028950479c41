import type { ReactNode } from 'react';
import { textOf } from '@/lib/model/message';
import { describeWaits } from '@/lib/plan/describe';
import type { Step } from '@/lib/plan/plan';
import { isOver, type Run } from '@/lib/run/run';
import { matcherOf } from '@/lib/view/scope';
import { useUrl } from '../navigation/use-url';
import { FilterField } from '../ui/filter-field';
import { PagedList } from '../ui/paged-list';
import { Section } from '../ui/section';
import { Segmented } from '../ui/segmented';
import { useNow } from '../ui/time';
import { markOfSteps } from './run-marks';
import { TimelineRow } from './timeline-row';

interface TimelineProps {
  run: Run;
  planned: ReadonlyMap<string, Step>;
  selected?: string;
  onSelect: (uid?: string) => void;
}

export function Timeline({ run, planned, selected, onSelect }: TimelineProps): ReactNode {
  const { params, update } = useUrl();
  const now = useNow();
  const matches = matcherOf(params.get('filter') ?? undefined);
  const show = params.get('show') === 'remaining' ? 'remaining' : 'all';
  const shown = run.steps.filter((step) => matches(step.ref) && (show === 'all' || !isOver(step)));
  const span = { from: Date.parse(run.startedAt), to: run.endedAt ? Date.parse(run.endedAt) : now };

  const controls = (
    <div className="flex gap-2">
      <FilterField label="Filter the timeline" />
      <Segmented
        label="Show"
        options={{ all: 'All', remaining: 'Remaining' }}
        value={show}
        onChange={(next) => update({ show: next === 'remaining' && next })}
      />
    </div>
  );

  return (
    <Section title="Timeline" count={run.steps.length} action={controls}>
      <div className="card @container overflow-hidden">
        {shown.length === 0 && <p className="text-muted p-4">No step to show.</p>}
        <PagedList items={shown} className="divide-y">
          {(step) => (
            <TimelineRow
              key={step.ref.uid}
              step={step}
              mark={markOfSteps([step], run.status)}
              detail={
                isOver(step) ? step.external?.why : (textOf(step.detail) ?? describeWaits(step, planned))
              }
              span={span}
              isSelected={step.ref.uid === selected}
              onSelect={onSelect}
            />
          )}
        </PagedList>
      </div>
    </Section>
  );
}
