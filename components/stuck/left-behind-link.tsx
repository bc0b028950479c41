import { CloudOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '@/lib/model/wording';
import { useActivity } from '../activity/use-activity';
import { useUrl } from '../navigation/use-url';
import { ButtonLink } from '../ui/button';

/** A remedy that frees a deletion takes its finding off the screen, and with it the word on what it leaves. */
export function LeftBehindLink(): ReactNode {
  const { href } = useUrl();
  const { data } = useActivity({ limit: 1, showsDealtWith: false });
  const due = data?.leftBehind.filter(({ dealtWith }) => !dealtWith).length ?? 0;
  if (due === 0) return null;
  return (
    <ButtonLink href={href('/activity')}>
      <CloudOff /> {count(due, 'thing')} left behind to deal with
    </ButtonLink>
  );
}
