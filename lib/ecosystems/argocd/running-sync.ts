import type { Cause } from '@/lib/diagnose/cause';
import { kubectl, target } from '@/lib/diagnose/remedies/commands';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { msg } from '@/lib/model/message';
import { typeKey } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { topOf } from './fields';
import { APPLICATION } from './marks';

/** Argo CD starts on a deletion only once the sync has ended, and by default a sync has no time limit. */

export function isSyncing(app: Resource): boolean {
  return typeKey(app.ref) === typeKey(APPLICATION) && topOf(app).operation !== undefined;
}

const TERMINATE_SYNC = JSON.stringify({ status: { operationState: { phase: 'Terminating' } } });

export const syncRunning: Cause = (app) => {
  if (!isTerminating(app) || !isSyncing(app)) return [];
  const remedy = {
    id: 'terminate-sync',
    title: 'Terminate the sync',
    consequence:
      'The sync fails, and Argo CD then deletes all that the Application prunes, in its own order.',
  };
  const command = kubectl('patch', ...target(app.ref), '--type=merge', '-p', TERMINATE_SYNC);
  return [
    {
      code: 'finalizer-pending',
      certainty: 'certain',
      cause: app.ref,
      summary: msg`${app.ref} is still syncing, and Argo CD will not start deleting it until that sync ends.`,
      proof: [{ ref: app.ref, note: 'has a sync that is under way' }],
      remedies: () => [instructions(remedy, [command])],
    },
  ];
};
