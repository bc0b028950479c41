import { isBuiltIn, type Kind } from '@/lib/model/kind';
import { typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { ExternalResource } from '@/lib/model/traits';
import type { Ecosystem } from '../ecosystem';
import { CAUSES } from './causes';
import { controllerManagerHealth } from './controller-manager';
import { emptying } from './emptying';
import { EVIDENCE } from './evidence';
import { fields, specOf } from './fields';
import { systemObject } from './guard-rail';
import { calls } from './relations/calls';
import { contains } from './relations/contains';
import { definedBy } from './relations/defined-by';
import { owns } from './relations/owns';
import { hasClass, podNeeds } from './relations/pods';
import { binds, mounts } from './relations/storage';
import { systemPartOf } from './system-objects';
import {
  forAttachments,
  forClones,
  forContent,
  forDrain,
  forInstances,
  forPods,
  forUsers,
  forVolumeClaim,
} from './waits';

export const kubernetes: Ecosystem = {
  name: 'kubernetes',
  fields,
  kinds: [
    { apiVersion: 'v1', kind: 'Namespace', role: 'namespace' },
    { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', role: 'crd' },
  ],
  roleOfKind: (kind) => (isBuiltIn(kind) ? 'plain' : undefined),
  traitsOf(resource) {
    if (typeKey(resource) === 'PersistentVolume') return { external: diskOf(resource) };
    const { watchedNamespaces } = specOf(resource);
    return watchedNamespaces && { watchedNamespaces };
  },
  relations: [owns, definedBy, contains, mounts, binds, podNeeds, hasClass, calls],
  unseenUsersOf({ ref, spec, status }, unseen) {
    const ofType = (type: string) => (kind: Kind) => typeKey(kind) === type;
    if (typeKey(ref) === 'PersistentVolumeClaim') return unseen(ofType('Pod'), ref.namespace);
    const isBound = typeKey(ref) === 'PersistentVolume' && status?.phase === 'Bound';
    return isBound ? unseen(ofType('PersistentVolumeClaim'), spec?.claimRef?.namespace) : [];
  },
  isFoundation: (graph, resource) => systemPartOf(graph, resource) !== undefined,
  emptying,
  blockers: [systemObject],
  locators: { 'api-server': () => ({ state: 'running' }), 'controller-manager': controllerManagerHealth },
  waits: [forContent, forInstances, forPods, forUsers, forClones, forVolumeClaim, forAttachments, forDrain],
  ...EVIDENCE,
  ...CAUSES,
};

function diskOf({ spec }: Resource): ExternalResource {
  return {
    id: spec?.csi?.volumeHandle,
    fate: spec?.persistentVolumeReclaimPolicy === 'Delete' ? 'destroyed' : 'kept',
  };
}
