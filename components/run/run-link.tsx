import Link from 'next/link';
import type { ReactNode } from 'react';
import type { RunSummary } from '@/lib/run/run';
import { useUrl } from '../navigation/use-url';
import { MarkLabel } from '../ui/mark';
import { Name } from '../ui/names';
import { Progress } from '../ui/progress';
import { Ago } from '../ui/time';
import { STATUS_MARKS } from './run-marks';
import { titleOfRun } from './run-title';

/** A run in a list: on one line where there is room, else stacked. */
export function RunLink({ run }: { run: RunSummary }): ReactNode {
  const { href } = useUrl();
  const { id, status, gone, total, stuck, unknown, actor, startedAt } = run;
  const mark = STATUS_MARKS[status];
  return (
    <Link
      prefetch={false}
      href={href(`/runs/${id}`)}
      className="hover:bg-wash/60 flex flex-wrap items-center gap-x-8 gap-y-2 p-3 -outline-offset-2"
    >
      <span className="min-w-0 flex-4 basis-64">
        <Name name={titleOfRun(run)} />
        <span className="text-muted block truncate text-xs">
          <Ago time={startedAt} /> by {actor}
        </span>
      </span>
      <div className="flex flex-1 basis-56 flex-col gap-1.5">
        <span className="flex justify-between gap-2">
          <MarkLabel mark={mark} />
          <span className="text-muted text-xs tabular-nums">
            {stuck > 0 && <span className="text-warn">{stuck} stuck · </span>}
            {unknown > 0 && <span className="text-warn">{unknown} of unknown fate · </span>}
            {gone} of {total} gone
          </span>
        </span>
        <Progress label="Objects gone" done={gone} total={total} tone={mark.tone} />
      </div>
    </Link>
  );
}
