import { Check, CloudOff, OctagonAlert, Wrench } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Remedy } from '@/lib/diagnose/finding';
import { textOf } from '@/lib/model/message';
import { useSource } from '../api/use-source';
import { toTarget } from '../navigation/targets';
import { useUrl } from '../navigation/use-url';
import { Button, ButtonLink } from '../ui/button';
import { Commands } from '../ui/commands';
import { MarkLabel, type Mark } from '../ui/mark';
import { RemedyDialog, type RemedyOrigin } from './remedy-dialog';

const MARKS: Record<Remedy['type'], Mark> = {
  repair: { tone: 'neutral', icon: Wrench, word: 'Repair' },
  orphan: { tone: 'warn', icon: CloudOff, word: 'Leaves something behind' },
  'remove-finalizer': { tone: 'bad', icon: OctagonAlert, word: 'Last resort' },
};

export function RemedyCard({ origin, remedy }: { origin: RemedyOrigin; remedy: Remedy }): ReactNode {
  const { type, title, consequence, commands, action, objects } = remedy;
  const { readOnly } = useSource();
  const { href } = useUrl();
  // The remedy as it was when the dialog opened: what is confirmed must not change while it is read.
  const [confirming, setConfirming] = useState<Remedy>();
  const [isApplied, setApplied] = useState(false);

  return (
    <li className="card flex flex-col gap-3 p-3">
      <div className="flex items-start gap-4">
        <div className="min-w-0 flex-1 wrap-anywhere">
          <MarkLabel mark={MARKS[type]} />
          <p className="font-medium">{textOf(title)}</p>
          <p className="text-muted">{textOf(consequence)}</p>
        </div>
        {action?.type === 'teardown' ? (
          <ButtonLink href={href('/review', { target: objects.map(toTarget) })}>Review teardown</ButtonLink>
        ) : (
          action && !readOnly && <Button onClick={() => setConfirming(remedy)}>Apply…</Button>
        )}
      </div>
      <Commands commands={commands} />
      {isApplied && (
        <p role="status" className="flex">
          <MarkLabel
            mark={{ tone: 'good', icon: Check, word: 'Applied. Waiting for the cluster to act on it.' }}
          />
        </p>
      )}
      {confirming && (
        <RemedyDialog
          origin={origin}
          remedy={confirming}
          onApplied={() => setApplied(true)}
          onClose={() => setConfirming(undefined)}
        />
      )}
    </li>
  );
}
