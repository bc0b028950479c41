import type { KubeObject } from '@/lib/model/kube-object';
import { typeKey, type TypeRef } from '@/lib/model/ref';
import { deletesExternal, isPaused } from '../crossplane/management-policy';
import { application, applicationSet, ARGO_FINALIZER } from './argo';
import { helmRelease, kustomization, resourceSet } from './flux';
import { GITOPS } from './kinds';
import { release } from './provider-helm';
import type { Tool } from './tool';

/** Only the manifest is handled here. The stand-in for Crossplane does the rest, as for any managed resource. */
const kubernetesObject: Tool = {
  heals: (object) => !isPaused(object),
  marks: () => ({}),
  async finalize({ object }, { live, remove }) {
    if (!isPaused(object) && deletesExternal(object)) await remove(live);
    return true;
  },
};

const TOOLS = new Map([
  [typeKey(GITOPS.application), application],
  [typeKey(GITOPS.applicationSet), applicationSet],
  [typeKey(GITOPS.kustomization), kustomization],
  [typeKey(GITOPS.helmRelease), helmRelease],
  [typeKey(GITOPS.resourceSet), resourceSet],
  ['Release.helm.crossplane.io', release],
  ['Release.helm.m.crossplane.io', release],
  [typeKey(GITOPS.object), kubernetesObject],
  ['Object.kubernetes.m.crossplane.io', kubernetesObject],
]);

export function toolFor(type: TypeRef): Tool | undefined {
  return TOOLS.get(typeKey(type));
}

export function isFinalizedByTool(object: KubeObject, finalizer: string): boolean {
  const tool = toolFor(object);
  return tool !== undefined && (finalizer === tool.finalizer || finalizer.startsWith(ARGO_FINALIZER));
}
