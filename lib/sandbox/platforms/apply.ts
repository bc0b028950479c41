import { sleep, type Clock } from '@/lib/cluster/clock';
import type { Cluster } from '@/lib/cluster/cluster';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { label } from '@/lib/model/ref';
import { FINALIZER } from '../crossplane/names';
import { roleOf, specOf } from '../crossplane/spec';
import { sourceOf } from '../gitops/tool';
import { BUILT_IN, isOfKind } from '../kinds';
import { conditionOf, hasFinalizer, isReady, nameRefOf, ownersOf, uidOf } from '../objects';

const POLL_MS = 100;
const SETTLE_LIMIT_MS = 90_000;

/** Creates the manifests, and resolves to all that they became, composed objects too, once that has settled. */
export async function applyPlatform(
  cluster: Cluster,
  clock: Clock,
  manifests: KubeObject[],
): Promise<KubeObject[]> {
  await createAll(cluster, manifests);
  return waitUntilSettled(cluster, clock, manifests.flatMap(withComposed));
}

/** Creates in the order given, with the UIDs of owners and any status that a manifest has. */
export async function createAll(cluster: Cluster, manifests: KubeObject[]): Promise<void> {
  for (const manifest of manifests) {
    const created = await cluster.create(await withOwnerUids(cluster, manifest));
    if (manifest.status) await cluster.patch(refOf(created), { status: manifest.status }, 'status');
  }
}

/** A manifest, and all that it composes or applies at any depth. */
export function withComposed(manifest: KubeObject): KubeObject[] {
  const { template, templates = [] } = specOf(manifest);
  const children = template && roleOf(manifest) === 'claim' ? [template] : templates;
  return [manifest, ...[...children, ...(sourceOf(manifest) ?? [])].flatMap(withComposed)];
}

async function waitUntilSettled(
  cluster: Cluster,
  clock: Clock,
  manifests: KubeObject[],
): Promise<KubeObject[]> {
  const deadline = clock.now() + SETTLE_LIMIT_MS;
  const settled: KubeObject[] = [];
  for (const ref of manifests.map(nameRefOf)) {
    let object = await cluster.get(ref);
    while (!object || !isSettled(object)) {
      if (clock.now() > deadline) {
        const state = object ? JSON.stringify(object.status ?? {}) : 'it does not exist';
        throw new Error(`${label(ref)} did not settle: ${state}`);
      }
      await sleep(clock, POLL_MS);
      object = await cluster.get(ref);
    }
    settled.push(object);
  }
  return settled;
}

/** Ready comes last: by then a Usage has labelled its `of`, and a managed resource has its config usage. */
function isSettled(object: KubeObject): boolean {
  const isEstablished = conditionOf(object, 'Established')?.status === 'True';
  switch (roleOf(object)) {
    case 'claim':
    case 'composite':
    case 'managed':
    case 'usage':
      return isReady(object);
    case 'config':
      return hasFinalizer(object, FINALIZER.config);
    case 'revision':
      return hasFinalizer(object, FINALIZER.revision);
    case 'definition':
      return isEstablished;
    default:
      return isEstablished || !isOfKind(object, BUILT_IN.crd);
  }
}

async function withOwnerUids(cluster: Cluster, manifest: KubeObject): Promise<KubeObject> {
  if (ownersOf(manifest).length === 0) return manifest;
  const ownerReferences = await Promise.all(
    ownersOf(manifest).map(async (reference) => {
      if (reference.uid) return reference;
      const owner = await cluster.get({ ...reference, namespace: manifest.metadata.namespace });
      if (!owner) throw new Error(`${label(reference)} must be created before what it owns.`);
      return { ...reference, uid: uidOf(owner) };
    }),
  );
  return { ...manifest, metadata: { ...manifest.metadata, ownerReferences } };
}
