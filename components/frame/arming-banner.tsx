import { Lock, LockOpen } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { mutate } from 'swr';
import type { SourceInfo } from '@/lib/server/api-types';
import { post } from '../api/request';
import { useAction } from '../api/use-action';
import { useApiUrl } from '../api/use-api';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Facts } from '../ui/facts';
import { ErrorNotice } from '../ui/notice';
import { TypedConfirmation } from '../ui/typed-confirmation';
import { Banner, BANNER_BUTTON } from './banner';

/** For a context besides the one that the server started on. */
export function ArmingBanner({ source }: { source: SourceInfo }): ReactNode {
  const { id, cluster, arming, mayChange } = source;
  const apiUrl = useApiUrl();
  const [isConfirming, setConfirming] = useState(false);
  const change = useAction(async (verb: 'arm' | 'disarm') => {
    await post(apiUrl(`source/${verb}`), { confirmation: id });
    await mutate(apiUrl('source'));
    setConfirming(false);
  });

  if (arming?.isArmed) {
    const disarm = (
      <Button {...BANNER_BUTTON} isPending={change.isPending} onClick={() => change.run('disarm')}>
        Disarm
      </Button>
    );
    return (
      <Banner mark={{ tone: 'warn', icon: LockOpen, word: 'Armed' }} action={mayChange && disarm}>
        {change.error
          ? `${change.error.message} ${change.error.hint ?? ''}`
          : `Teardown did not start on ${id}, and can now delete in it.`}
      </Banner>
    );
  }

  const arm = (
    <Button {...BANNER_BUTTON} onClick={() => setConfirming(true)}>
      Arm…
    </Button>
  );
  return (
    <>
      <Banner mark={{ tone: 'neutral', icon: Lock, word: 'Read-only' }} action={mayChange && arm}>
        Teardown did not start on {id}, so it changes nothing there{mayChange && ' until you arm it'}.
      </Banner>
      {isConfirming && (
        <Dialog
          title={`Arm ${id}`}
          description="Runs and remedies can then change this cluster, until it is disarmed or left idle. Each still has to be confirmed."
          onClose={() => setConfirming(false)}
        >
          <Facts facts={{ Server: cluster.server, 'Acting as': cluster.user }} />
          <ErrorNotice error={change.error} />
          <TypedConfirmation
            phrase={id}
            action="Arm this context"
            isPending={change.isPending}
            onConfirm={() => change.run('arm')}
            onDecline={() => setConfirming(false)}
          />
        </Dialog>
      )}
    </>
  );
}
