import { evidenceOfHooks } from '@/lib/diagnose/causes/hook-failed';
import { groupOf, typeKey } from '@/lib/model/ref';
import { finalizersOf } from '@/lib/model/resource';
import type { Pause } from '@/lib/model/traits';
import type { Ecosystem } from '../ecosystem';
import { approvalPending, reconcileSkipped } from './causes';
import { fields } from './fields';
import { deleteHookFails, forHooks, pendingHooksOf } from './hooks';
import { application, applicationSet, keepsApplications, skipsReconcile } from './managers';
import { ANNOTATION, APP_PROJECT, APPLICATION, APPLICATION_SET } from './marks';
import { indexKeysOf, manages, runsUnder } from './relations';
import { syncRunning } from './running-sync';
import { keepMarkOf } from './sync-options';
import { forApplications, forPruned } from './waits';

const MANAGERS = new Map([
  [typeKey(APPLICATION), application],
  [typeKey(APPLICATION_SET), applicationSet],
]);

const SKIPPED: Pause = {
  note: `has the annotation ${ANNOTATION.skipReconcile}`,
  toLift: `remove its annotation ${ANNOTATION.skipReconcile}`,
};

export const argocd: Ecosystem = {
  name: 'argocd',
  fields,
  kinds: [APPLICATION, APPLICATION_SET, APP_PROJECT],
  traitsOf: (resource) => ({
    manager: MANAGERS.get(typeKey(resource)),
    keepMark: keepMarkOf(resource),
    paused: skipsReconcile(resource) ? SKIPPED : undefined,
    orphansDependents: keepsApplications(resource) || undefined,
  }),
  indexKeysOf,
  relations: [manages, runsUnder],
  tool: {
    title: 'Argo CD',
    names: ['argocd', 'argocd-application-controller'],
    usualNamespace: 'argocd',
    finalizes: (resource) => groupOf(resource) === groupOf(APPLICATION) && finalizersOf(resource).length > 0,
  },
  unseenUsersOf: ({ ref }, unseen) =>
    typeKey(ref) === typeKey(APP_PROJECT)
      ? unseen((kind) => typeKey(kind) === typeKey(APPLICATION), ref.namespace)
      : [],
  waits: [forPruned, forApplications, forHooks],
  evidenceOf: (resource, { graph }) => evidenceOfHooks(graph, pendingHooksOf(graph, resource)),
  causes: {
    pause: [reconcileSkipped],
    prerequisite: [syncRunning, deleteHookFails],
    dependent: [approvalPending],
  },
};
