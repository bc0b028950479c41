import { endOf, findNamed, type RelationReader } from '@/lib/graph/lookup';
import { annotationOf } from '@/lib/model/resource';
import { DEPENDS_ON } from './fields';

const DEPENDENCY = /^([^/]*)\/(?:namespaces\/([^/]+)\/)?([^/]+)\/([^/]+)$/;

/** kpt and Config Sync list them as `group/namespaces/namespace/kind/name` or `group/kind/name`. */
export const dependsOn: RelationReader = (resource, lookup) =>
  (annotationOf(resource, DEPENDS_ON)?.split(',') ?? []).flatMap((entry) => {
    const [, group, namespace, kind, name] = DEPENDENCY.exec(entry.trim()) ?? [];
    const needed =
      kind && name && findNamed({ apiVersion: group ? `${group}/v1` : 'v1', kind, name, namespace }, lookup);
    return needed ? { relation: 'depends-on', from: endOf(resource), to: endOf(needed), yields: true } : [];
  });
