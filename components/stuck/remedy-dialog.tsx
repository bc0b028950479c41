import type { ReactNode } from 'react';
import type { Remedy } from '@/lib/diagnose/finding';
import { textOf } from '@/lib/model/message';
import { label } from '@/lib/model/ref';
import { count, listOf } from '@/lib/model/wording';
import type { RemedyRequest, RemedyResponse } from '@/lib/server/api-types';
import { post, RequestError } from '../api/request';
import { useAction } from '../api/use-action';
import { useApiUrl } from '../api/use-api';
import { useSource } from '../api/use-source';
import { Button } from '../ui/button';
import { Dialog, DialogButtons } from '../ui/dialog';
import { ErrorNotice } from '../ui/notice';
import { RefList } from '../ui/ref-list';
import { Section } from '../ui/section';
import { TypedConfirmation } from '../ui/typed-confirmation';

/** What the server needs to work the remedy's finding out again. */
export type RemedyOrigin = Pick<RemedyRequest, 'findingId' | 'targets'>;

interface RemedyDialogProps {
  origin: RemedyOrigin;
  remedy: Remedy;
  onApplied: () => void;
  onClose: () => void;
}

export function RemedyDialog({ origin, remedy, onApplied, onClose }: RemedyDialogProps): ReactNode {
  const { id: remedyId, title, consequence, objects, confirmation } = remedy;
  const { cluster } = useSource();
  const apiUrl = useApiUrl();
  const apply = useAction(async () => {
    const uids = objects.flatMap(({ uid }) => uid ?? []);
    const body: RemedyRequest = { ...origin, remedyId, uids, confirmation };
    rejectUnlessApplied(await post<RemedyResponse>(apiUrl('remedies'), body));
    onApplied();
    onClose();
  });
  const action = `Apply to ${count(objects.length, 'object')}`;

  return (
    <Dialog title={textOf(title)} description={textOf(consequence)} onClose={onClose}>
      <Section title={`In the cluster ${cluster.name}`}>
        <RefList refs={objects} first={8} />
      </Section>
      <ErrorNotice error={apply.error} />
      {confirmation === undefined ? (
        <DialogButtons>
          <Button onClick={onClose}>Not now</Button>
          <Button variant="primary" isPending={apply.isPending} onClick={() => apply.run()}>
            {action}
          </Button>
        </DialogButtons>
      ) : (
        <TypedConfirmation
          phrase={confirmation}
          action={action}
          isPending={apply.isPending}
          onConfirm={apply.run}
          onDecline={onClose}
        />
      )}
    </Dialog>
  );
}

/** The request succeeds even if the cluster refused every part of it. */
function rejectUnlessApplied({ outcomes }: RemedyResponse): void {
  const failed = outcomes.filter(({ status }) => status === 'failed');
  if (failed.length > 0) {
    const message = `It failed for ${failed.length} of ${count(outcomes.length, 'object')}.`;
    throw new RequestError('cluster-refused', message, reasonsOf(failed));
  }
  if (!outcomes.some(({ status }) => status === 'applied')) {
    throw new RequestError(
      'conflict',
      'There was nothing left to do, so nothing was changed.',
      reasonsOf(outcomes),
    );
  }
}

function reasonsOf(outcomes: RemedyResponse['outcomes']): string {
  return listOf(outcomes.flatMap(({ ref, message }) => (message ? [`${label(ref)}: ${message}`] : [])));
}
