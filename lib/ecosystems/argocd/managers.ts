import type { ManagerKind } from '@/lib/model/manager-kind';
import { ANNOTATION as TEARDOWN } from '@/lib/model/marks';
import { typeKey } from '@/lib/model/ref';
import { annotationOf, finalizersOf, isDeletingInForeground, type Resource } from '@/lib/model/resource';
import { ANNOTATION as HELM } from '../helm/marks';
import { automated, OWN_API_SERVER, specOf, statusOf, topOf } from './fields';
import { isPreDeleteHook } from './hooks';
import { ANNOTATION, APP_PROJECT, APPLICATION, FINALIZER } from './marks';
import { isPermitted } from './project';
import { isSyncing } from './running-sync';
import { deleteOptionOf, hasOption, hasOwnDeleteOption, hasSyncOption } from './sync-options';
import { trackedAmong } from './tracking';

const CASCADE_FINALIZERS = ['', '/foreground', '/background'].map((policy) => FINALIZER.resources + policy);

/** For some kinds Argo CD makes up an owner where Kubernetes records none. */
function hasOwner(object: Resource): boolean {
  const type = typeKey(object.ref);
  if (object.metadata.ownerReferences?.length || type === 'Endpoints') return true;
  if (type === 'Secret') return Boolean(annotationOf(object, ANNOTATION.tokenAccount));
  return (
    type === 'ClusterServiceVersion.operators.coreos.com' &&
    Boolean(annotationOf(object, ANNOTATION.operatorGroup))
  );
}

export function skipsReconcile(app: Resource): boolean {
  return (
    app.kind === APPLICATION.kind && /^(1|t|true)$/i.test(annotationOf(app, ANNOTATION.skipReconcile) ?? '')
  );
}

export const application: ManagerKind<Resource> = {
  deploysHere: (app) =>
    OWN_API_SERVER.test(specOf(app).destination?.server ?? '') ||
    specOf(app).destination?.name === 'in-cluster',
  listed: (app) =>
    (statusOf(app).resources ?? []).map(
      ({ group, version = 'v1', kind, namespace, name, hook, requiresPruning, status: sync }) => ({
        ref: { apiVersion: group ? `${group}/${version}` : version, kind, name, namespace },
        isWanted: !hook && !requiresPruning,
        isConfirmed: sync === 'Synced' || requiresPruning,
      }),
    ),
  // Without `selfHeal` it still syncs at once, unless its last sync was of the very commit that is current.
  isActive(app) {
    const policy = specOf(app).syncPolicy?.automated;
    return policy !== undefined && policy.enabled !== false && !skipsReconcile(app);
  },
  isSyncing,
  heals: () => true,
  cascades: (app) => finalizersOf(app).some((name) => CASCADE_FINALIZERS.includes(name)),
  pruned: (app, managed, { record, runsUnder }) =>
    trackedAmong(app, managed, record).filter(
      (object) =>
        object.role !== 'crd' &&
        !hasOwner(object) &&
        (typeof runsUnder !== 'object' || isPermitted(runsUnder, app, object.ref)) &&
        !hasSyncOption(object, 'Delete=false') &&
        !hasOption(object, HELM.resourcePolicy, 'keep'),
    ),
  hasDeleteHooks: (app) => finalizersOf(app).some((name) => name.startsWith(FINALIZER.preDelete)),
  isDeleteHook: isPreDeleteHook,
  prunesRegardless: true,
  keepMarkFor: (app, object) => (hasOwnDeleteOption(object) ? undefined : deleteOptionOf(app)),
  waveOf: (object) => Number(annotationOf(object, ANNOTATION.syncWave)) || 0,
  adviceOnPruning: ({ kind }) =>
    kind === APP_PROJECT.kind
      ? 'Give the project the sync option Delete=false, and tear it down afterwards.'
      : undefined,
  // `automated.enabled` would do, but older versions silently drop that field.
  switch: {
    isOff: (app) => specOf(app).syncPolicy?.automated === undefined,
    read: (app) => specOf(app).syncPolicy?.automated,
    turnOff: () => ({
      spec: { syncPolicy: { automated: null } },
      // The controller removes this once it has looked again, and so has seen the change.
      annotations: { [ANNOTATION.refresh]: 'normal' },
    }),
    turnOn: (_, previous) => ({ spec: { syncPolicy: { automated: automated.safeParse(previous).data } } }),
    pending(app) {
      if (
        topOf(app).operation ??
        ['Running', 'Terminating'].includes(statusOf(app).operationState?.phase ?? '')
      )
        return 'A sync is still under way. If it never ends, terminate it in Argo CD.';
      const isAnswered = annotationOf(app, ANNOTATION.refresh) === undefined;
      return isAnswered
        ? undefined
        : 'Argo CD has not answered yet. If that lasts, check that it is running.';
    },
  },
};

const MARKER_POINTER = `/metadata/annotations/${TEARDOWN.suspendedBy.replace('/', '~1')}`;
const OUR_RULE = { jsonPointers: ['/spec/syncPolicy/automated', MARKER_POINTER] };

function otherRulesOf(set: Resource): object[] {
  const rules = specOf(set).ignoreApplicationDifferences ?? [];
  return rules.filter(({ jsonPointers }) => !jsonPointers?.includes(MARKER_POINTER));
}

function hasOurRule(set: Resource): boolean {
  return otherRulesOf(set).length < (specOf(set).ignoreApplicationDifferences?.length ?? 0);
}

/**
 * A set owns its Applications, so their deletion is a matter of ownership. Nothing stops it from making
 * one again, but it can be told to leave their automated sync alone.
 */
export const applicationSet: ManagerKind<Resource> = {
  isOwner: true,
  deploysHere: () => true,
  listed: () => [],
  isActive: (set) => !hasOurRule(set),
  heals: () => true,
  cascades: () => false,
  pruned: () => [],
  hasDeleteHooks: () => false,
  switch: {
    isOff: hasOurRule,
    read: () => undefined,
    turnOff: (set) => ({ spec: { ignoreApplicationDifferences: [...otherRulesOf(set), OUR_RULE] } }),
    turnOn(set) {
      const rules = otherRulesOf(set);
      return { spec: { ignoreApplicationDifferences: rules.length > 0 ? rules : null } };
    },
    pending: () => undefined,
  },
};

/** Its controller disowns the Applications of a set that may not delete them, if a finalizer gives it the time. */
export function keepsApplications(set: Resource): boolean {
  const policy = specOf(set).syncPolicy?.applicationsSync;
  if (policy !== 'create-only' && policy !== 'create-update') return false;
  return finalizersOf(set).length > 0 && !isDeletingInForeground(set);
}
