import { ANNOTATION, FINALIZER } from '../marks';
import { groupOf, typeKey, type TypeRef } from '../ref';
import { annotationOf, finalizersOf, isDeletingInForeground, type Resource } from '../resource';
import { trackedAmong } from './argo-tracking';
import { automated, OWN_API_SERVER } from './fields';
import { hasOption, hasSyncOption } from './keep-marks';
import type { ManagerKind } from './manager-kind';

export const APPLICATION: TypeRef = { apiVersion: 'argoproj.io/v1alpha1', kind: 'Application' };
export const APP_PROJECT: TypeRef = { ...APPLICATION, kind: 'AppProject' };

const CASCADE_FINALIZERS = ['', '/foreground', '/background'].map(
  (policy) => FINALIZER.argoResources + policy,
);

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

export const application: ManagerKind = {
  deploysHere: ({ spec }) =>
    OWN_API_SERVER.test(spec?.destination?.server ?? '') || spec?.destination?.name === 'in-cluster',
  listed: ({ status }) =>
    (status?.resources ?? []).map(
      ({ group, version = 'v1', kind, namespace, name, hook, requiresPruning, status: sync }) => ({
        ref: { apiVersion: group ? `${group}/${version}` : version, kind, name, namespace },
        isWanted: !hook && !requiresPruning,
        isConfirmed: sync === 'Synced' || requiresPruning,
      }),
    ),
  // Without `selfHeal` it still syncs at once, unless its last sync was of the very commit that is current.
  isActive(app) {
    const policy = app.spec?.syncPolicy?.automated;
    return policy !== undefined && policy.enabled !== false && !skipsReconcile(app);
  },
  heals: () => true,
  cascades: (app) => finalizersOf(app).some((name) => CASCADE_FINALIZERS.includes(name)),
  pruned: (app, managed, record) =>
    trackedAmong(app, managed, record).filter(
      (object) =>
        object.role !== 'crd' &&
        !hasOwner(object) &&
        !hasSyncOption(object, 'Delete=false') &&
        !hasOption(object, ANNOTATION.helmPolicy, 'keep'),
    ),
  hasDeleteHooks: (app) => finalizersOf(app).some((name) => name.startsWith(FINALIZER.argoPreDelete)),
  // `automated.enabled` would do, but older versions drop that field without a word.
  switch: {
    isOff: ({ spec }) => spec?.syncPolicy?.automated === undefined,
    read: ({ spec }) => spec?.syncPolicy?.automated,
    turnOff: () => ({
      spec: { syncPolicy: { automated: null } },
      // The controller removes this once it has looked again, and so has seen the change.
      annotations: { [ANNOTATION.refresh]: 'normal' },
    }),
    turnOn: (_, previous) => ({ spec: { syncPolicy: { automated: automated.safeParse(previous).data } } }),
    pending(app) {
      if (app.operation ?? ['Running', 'Terminating'].includes(app.status?.operationState?.phase ?? ''))
        return 'A sync is still under way. If it never ends, terminate it in Argo CD.';
      const isAnswered = annotationOf(app, ANNOTATION.refresh) === undefined;
      return isAnswered
        ? undefined
        : 'Argo CD has not answered yet. If that lasts, check that it is running.';
    },
  },
};

const MARKER_POINTER = `/metadata/annotations/${ANNOTATION.suspendedBy.replace('/', '~1')}`;
const OUR_RULE = { jsonPointers: ['/spec/syncPolicy/automated', MARKER_POINTER] };

function otherRulesOf({ spec }: Resource): object[] {
  const rules = spec?.ignoreApplicationDifferences ?? [];
  return rules.filter(({ jsonPointers }) => !jsonPointers?.includes(MARKER_POINTER));
}

function hasOurRule(set: Resource): boolean {
  return otherRulesOf(set).length < (set.spec?.ignoreApplicationDifferences?.length ?? 0);
}

/**
 * A set owns its Applications, so their deletion is a matter of ownership. Nothing stops it from making
 * one again, but it can be told to leave their automated sync alone.
 */
export const applicationSet: ManagerKind = {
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
  const policy = set.spec?.syncPolicy?.applicationsSync;
  if (policy !== 'create-only' && policy !== 'create-update') return false;
  return finalizersOf(set).length > 0 && !isDeletingInForeground(set);
}

export function isApplicationSet({ ref }: Resource): boolean {
  return ref.kind === 'ApplicationSet' && groupOf(ref) === groupOf(APPLICATION);
}
