import clsx from 'clsx';
import { useId, type ReactNode } from 'react';

interface SectionProps {
  title: string;
  count?: number;
  description?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, count, description, action, children }: SectionProps): ReactNode {
  const titleId = useId();
  return (
    <section aria-labelledby={titleId} className="flex min-w-0 flex-col gap-2">
      <div
        className={clsx('flex flex-wrap justify-between gap-2', description ? 'items-end' : 'items-center')}
      >
        <div className="min-w-0 flex-1 basis-40">
          <h2 className="font-semibold">
            <span id={titleId}>{title}</span>
            {count !== undefined && <span className="text-muted ml-2 font-normal tabular-nums">{count}</span>}
          </h2>
          {description && <p className="text-muted">{description}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}
