import type { Cause } from '@/lib/diagnose/cause';
import { hookFailed, hooksMarked, unfinished } from '@/lib/diagnose/causes/hook-failed';
import { removeEachFinalizer } from '@/lib/diagnose/remedies/last-resorts';
import type { WaitReader } from '@/lib/diagnose/waits/wait';
import type { Graph } from '@/lib/graph/graph';
import { annotationOf, finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { ANNOTATION as HELM } from '../helm/marks';
import { ANNOTATION, FINALIZER } from './marks';
import { hasTrackingIdOf } from './tracking';

const PRE_DELETE = /pre-?delete/i;

/** Argo CD runs a chart's hooks as its own. */
const PHASES = [
  { finalizer: FINALIZER.preDelete, types: PRE_DELETE },
  { finalizer: FINALIZER.postDelete, types: /post-?delete/i },
];

export function isPreDeleteHook(object: Resource): boolean {
  return [ANNOTATION.hook, HELM.hook].some((key) => PRE_DELETE.test(annotationOf(object, key) ?? ''));
}

/** The hooks that a terminating Application has started, and that have not succeeded. */
export function pendingHooksOf(graph: Graph, app: Resource): Resource[] {
  const phase = isTerminating(app) && PHASES.find(({ finalizer }) => finalizersOf(app).includes(finalizer));
  if (!phase) return [];
  const hooks = [ANNOTATION.hook, HELM.hook]
    .flatMap((annotation) => hooksMarked(graph, annotation, phase.types))
    .filter(
      (hook) =>
        hasTrackingIdOf(app, hook) || hook.metadata.labels?.['app.kubernetes.io/instance'] === app.ref.name,
    );
  return unfinished(graph, [...new Set(hooks)]);
}

export const forHooks: WaitReader = (waiter, { graph }) =>
  pendingHooksOf(graph, waiter).map((on) => ({ waiter, on, note: 'waits for a delete hook' }));

export const deleteHookFails: Cause = (app, diagnosis) => {
  const { graph } = diagnosis;
  const jobs = pendingHooksOf(graph, app);
  if (jobs.length === 0) return [];
  const skip = removeEachFinalizer(graph, [app], (_, one) =>
    PHASES.some(({ finalizer }) => one.startsWith(finalizer)),
  );
  return hookFailed(app, { jobs, skip }, diagnosis);
};
