import type { KubeObject } from '@/lib/model/kube-object';
import { groupOf } from '@/lib/model/ref';
import { mergePatch } from '../json';
import { BUILT_IN, isOfKind, refTo } from '../kinds';
import { controllingOwner, finalizersOf, isTerminating, ownersOf, uidOf } from '../objects';
import { projectPermits } from './argo-project';
import { GITOPS } from './kinds';
import { annotationOf, HELM_POLICY, versionOf, type Tool } from './tool';

export const ARGO_FINALIZER = 'resources-finalizer.argocd.argoproj.io';
export const PRE_DELETE_FINALIZER = 'pre-delete-finalizer.argocd.argoproj.io';
const TRACKING_ID = 'argocd.argoproj.io/tracking-id';
const REFRESH = 'argocd.argoproj.io/refresh';

interface ArgoSpec {
  project?: string;
  destination?: { namespace?: string };
  syncPolicy?: {
    automated?: { selfHeal?: boolean; enabled?: boolean };
    syncOptions?: string[];
    applicationsSync?: string;
  };
  ignoreApplicationDifferences?: { jsonPointers?: string[] }[];
}

function specOf({ spec }: KubeObject): ArgoSpec {
  return spec ?? {};
}

function isSpared(app: KubeObject, object: KubeObject): boolean {
  return (
    object.metadata.uid === app.metadata.uid ||
    isOfKind(object, BUILT_IN.crd) ||
    ownersOf(object).length > 0 ||
    object.kind === 'Endpoints' ||
    !isTracked(app, object) ||
    optionsOf(object, HELM_POLICY).includes('keep') ||
    deleteOptionOf(app, object) === 'Delete=false'
  );
}

function isTracked({ metadata: { name, namespace = '' } }: KubeObject, object: KubeObject): boolean {
  const id = annotationOf(object, TRACKING_ID);
  const marks = id === undefined ? Object.values(object.metadata.labels ?? {}) : id.split(':', 1);
  return marks.includes(name) || marks.includes(`${namespace}_${name}`);
}

function optionsOf(object: KubeObject, key: string): string[] {
  return (
    annotationOf(object, key)
      ?.split(',')
      .map((option) => option.trim()) ?? []
  );
}

function deleteOptionOf(app: KubeObject, object: KubeObject): string | undefined {
  const options = [
    ...optionsOf(object, 'argocd.argoproj.io/sync-options'),
    ...(specOf(app).syncPolicy?.syncOptions ?? []),
  ];
  return options.find((option) => option.startsWith('Delete='));
}

function waveOf(object: KubeObject): number {
  return Number(annotationOf(object, 'argocd.argoproj.io/sync-wave') ?? 0);
}

export const application: Tool = {
  isSkipped: (app) => annotationOf(app, 'argocd.argoproj.io/skip-reconcile') === 'true',
  heals(app) {
    const automated = specOf(app).syncPolicy?.automated;
    return automated?.selfHeal === true && automated.enabled !== false;
  },
  marks(app, manifest) {
    if (isOfKind(manifest, BUILT_IN.crd)) return {};
    const { name, namespace = specOf(app).destination?.namespace ?? '' } = manifest.metadata;
    const id = `${app.metadata.name}:${groupOf(manifest)}/${manifest.kind}:${namespace}/${name}`;
    return { annotations: { [TRACKING_ID]: id } };
  },
  inventory: (source) => ({
    resources: source.map((manifest) => {
      const { name, namespace } = manifest.metadata;
      return {
        group: groupOf(manifest) || undefined,
        version: versionOf(manifest),
        kind: manifest.kind,
        name,
        namespace,
      };
    }),
  }),
  async answer(draft) {
    if (annotationOf(draft.object, REFRESH))
      await draft.patch({ metadata: { annotations: { [REFRESH]: null } } });
  },
  async finalize(draft, { live, get, exists, remove }) {
    const app = draft.object;
    const finalizer = finalizersOf(app).find((name) => name.startsWith(ARGO_FINALIZER));
    if (!finalizer) return true;
    // It looks at a deletion only once the sync has ended.
    if (app.operation) return false;
    // It prunes only once the pre-delete hooks have succeeded. They are not played here.
    if (finalizersOf(app).includes(PRE_DELETE_FINALIZER)) return false;
    const { project = 'default' } = specOf(app);
    const { controllerNamespace = app.metadata.namespace } = (app.status ?? {}) as {
      controllerNamespace?: string;
    };
    const projectRef = refTo(GITOPS.project, project, controllerNamespace);
    if (!exists(projectRef)) {
      const message = `error getting app project "${project}": appproject.argoproj.io "${project}" not found`;
      await draft.patch({ status: { conditions: [{ type: 'DeletionError', message }] } }, 'status');
      return false;
    }
    const rules = get(projectRef);
    const doomed = live
      .filter((object) => !isSpared(app, object))
      .filter((object) => !rules || projectPermits(rules, object));
    const asksFirst = (object: KubeObject): boolean => deleteOptionOf(app, object) === 'Delete=confirm';
    if (doomed.length === 0) await draft.removeFinalizer(finalizer);
    if (doomed.some(asksFirst) && !annotationOf(app, 'argocd.argoproj.io/deletion-approved')) return false;
    const highest = Math.max(...doomed.map(waveOf));
    if (!doomed.some(isTerminating)) await remove(doomed.filter((object) => waveOf(object) === highest));
    return doomed.length === 0;
  },
};

export const applicationSet: Tool = {
  heals: () => true,
  marks: (set) => ({ ownerReferences: [controllingOwner(set)] }),
  correction(set, { spec }) {
    const ignored = specOf(set).ignoreApplicationDifferences?.flatMap(
      ({ jsonPointers = [] }) => jsonPointers,
    );
    const ignoresSync = ignored?.some((pointer) => `/spec/syncPolicy/automated`.startsWith(pointer));
    return { spec: ignoresSync ? mergePatch(spec, { syncPolicy: null }) : spec };
  },
  // The garbage collector takes the Applications that it still owns.
  async finalize(draft, { live, disown }) {
    const { applicationsSync = 'sync' } = specOf(draft.object).syncPolicy ?? {};
    const isOwned = (app: KubeObject): boolean =>
      ownersOf(app).some(({ uid }) => uid === uidOf(draft.object));
    if (applicationsSync === 'create-only' || applicationsSync === 'create-update')
      await disown(live.filter(isOwned));
    await draft.removeFinalizer(ARGO_FINALIZER);
    return true;
  },
};
