import { endOf, findNamed, resolve, type RelationReader } from '@/lib/graph/lookup';
import { typeKey } from '@/lib/model/ref';

export const mounts: RelationReader = (pod, lookup) => {
  if (typeKey(pod.ref) !== 'Pod') return [];
  const names = new Set(
    (pod.spec?.volumes ?? []).flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? []),
  );
  return [...names].map((name) => ({
    relation: 'mounts',
    from: endOf(pod),
    to: resolve(
      { apiVersion: 'v1', kind: 'PersistentVolumeClaim', name, namespace: pod.ref.namespace },
      lookup,
    ),
  }));
};

export const binds: RelationReader = (claim, lookup) => {
  const name = typeKey(claim.ref) === 'PersistentVolumeClaim' ? claim.spec?.volumeName : undefined;
  if (!name) return [];
  const volume = { apiVersion: 'v1', kind: 'PersistentVolume', name };
  // A claim can ask for a volume that another one holds.
  const {
    uid = claim.metadata.uid,
    name: holder = claim.ref.name,
    namespace = claim.ref.namespace,
  } = findNamed(volume, lookup)?.spec?.claimRef ?? {};
  if (uid !== claim.metadata.uid || holder !== claim.ref.name || namespace !== claim.ref.namespace) return [];
  return [{ relation: 'binds', from: endOf(claim), to: resolve(volume, lookup) }];
};
