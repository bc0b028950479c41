import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { listOf } from '@/lib/model/wording';
import { fromTarget } from '../navigation/targets';
import { useUrl } from '../navigation/use-url';
import { Button, ButtonLink } from '../ui/button';
import type { Picks } from './use-picks';

export function PickBar({ picks: { targets, clear } }: { picks: Picks }): ReactNode {
  const { href } = useUrl();
  if (targets.length === 0) return null;
  const names = targets.flatMap((target) => fromTarget(target)?.name ?? []);
  return (
    <section
      aria-label="Picked"
      className="floating absolute inset-x-3 bottom-14 mx-auto flex w-fit max-w-[calc(100%-1.5rem)] items-center gap-2 py-1.5 pr-1.5 pl-4"
    >
      <span className="shrink-0 font-medium">{targets.length} picked</span>
      <span className="text-muted max-w-80 truncate">{listOf(names)}</span>
      <Button variant="quiet" onClick={clear}>
        Clear
      </Button>
      <ButtonLink variant="primary" href={href('/review', { target: targets })}>
        Review teardown <ArrowRight />
      </ButtonLink>
    </section>
  );
}
