import type { ReactNode } from 'react';
import { label } from '@/lib/model/ref';
import { listOf } from '@/lib/model/wording';
import type { Unpausing } from '@/lib/run/run';
import { post } from '../api/request';
import { useAction } from '../api/use-action';
import { useApi, useApiUrl } from '../api/use-api';
import { Button } from '../ui/button';
import { Dialog, DialogButtons } from '../ui/dialog';
import { FullRef } from '../ui/names';
import { ErrorNotice } from '../ui/notice';
import { PagedList } from '../ui/paged-list';
import { Loading } from '../ui/placeholder';
import { Section } from '../ui/section';

/** The run goes on while the dialog is open, so what a cancel would recreate keeps growing. */
const REFRESH_MS = 1000;
const MOST_NAMES = 12;

interface CancelDialogProps {
  runId: string;
  onCancelled: () => void;
  onClose: () => void;
}

export function CancelDialog({ runId, onCancelled, onClose }: CancelDialogProps): ReactNode {
  const path = `runs/${runId}/cancel`;
  const apiUrl = useApiUrl();
  const { data, error } = useApi<{ unpauses: Unpausing[] }>(path, { refreshInterval: REFRESH_MS });
  const cancel = useAction(async () => {
    await post(apiUrl(path));
    onCancelled();
    onClose();
  });

  return (
    <Dialog
      title="Cancel this run?"
      description="No more deletes are sent. What was destroyed is not restored, and a deletion that has begun cannot be called back."
      onClose={onClose}
    >
      {data ? (
        <Unpauses unpauses={data.unpauses} />
      ) : (
        !error && <Loading>Working out what would come back</Loading>
      )}
      <ErrorNotice error={cancel.error ?? error} />
      <DialogButtons>
        <Button onClick={onClose}>Keep the run</Button>
        <Button variant="danger" disabled={!data} isPending={cancel.isPending} onClick={() => cancel.run()}>
          Cancel the run
        </Button>
      </DialogButtons>
    </Dialog>
  );
}

function Unpauses({ unpauses }: { unpauses: Unpausing[] }): ReactNode {
  if (unpauses.length === 0)
    return <p>This run holds no pause or suspension of its own, so cancelling makes nothing come back.</p>;
  return (
    <Section title="Will be unpaused" count={unpauses.length}>
      <PagedList items={unpauses} first={MOST_NAMES} className="card divide-y">
        {(unpausing) => (
          <li key={unpausing.ref.uid} className="px-3 py-2 wrap-anywhere">
            <FullRef of={unpausing.ref} />
            <Consequence {...unpausing} />
          </li>
        )}
      </PagedList>
    </Section>
  );
}

function Consequence({ recreates, releases }: Unpausing): ReactNode {
  if (releases?.length) {
    return (
      <p className="text-bad">
        Is already deleted, so these go at once, in no order: {listOf(releases.map(label), MOST_NAMES)}
      </p>
    );
  }
  if (recreates.length === 0) return <p className="text-muted">Recreates nothing.</p>;
  return <p className="text-warn">Recreates {listOf(recreates.map(label), MOST_NAMES)}</p>;
}
