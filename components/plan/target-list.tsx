import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { label, type Ref } from '@/lib/model/ref';
import { toTarget } from '../navigation/targets';
import { useUrl } from '../navigation/use-url';
import { Button, ButtonLink } from '../ui/button';
import { FullRef } from '../ui/names';
import { Section } from '../ui/section';

interface TargetListProps {
  targets: Ref[];
  isOrdered: boolean;
  onChange: (targets: Ref[]) => void;
}

export function TargetList({ targets, isOrdered, onChange }: TargetListProps): ReactNode {
  const { href } = useUrl();
  return (
    <Section title="Targets">
      <ol className="flex flex-wrap gap-2">
        {targets.map((target, index) => (
          <li
            key={toTarget(target)}
            className="card flex min-h-8 items-center gap-2 pl-3 has-[>span:last-child]:pr-3"
          >
            {isOrdered && <span className="text-muted tabular-nums">{index + 1}.</span>}
            <span className="min-w-0 py-1">
              <FullRef of={target} />
            </span>
            {targets.length > 1 && (
              <Button
                variant="quiet"
                square
                aria-label={`Remove ${label(target)} from the targets`}
                onClick={() => onChange(targets.filter((other) => other !== target))}
              >
                <X />
              </Button>
            )}
          </li>
        ))}
        <li className="flex items-center">
          <ButtonLink variant="quiet" href={href('/', { pick: targets.map(toTarget) })}>
            <Plus /> Pick more
          </ButtonLink>
        </li>
      </ol>
    </Section>
  );
}
