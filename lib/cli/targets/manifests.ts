import { definedKinds } from '@/lib/cluster/dump/kinds';
import { readManifestFiles } from '@/lib/cluster/dump/read-dump';
import type { Graph } from '@/lib/graph/graph';
import { qualifiedPlural } from '@/lib/model/kind';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { Problem } from '@/lib/model/problem';
import { label, typeKey, type Ref } from '@/lib/model/ref';
import type { TargetOptions } from '../options';
import { assertNamespaceIsNamed } from './find';
import { assertNoNearMiss } from './near-misses';

export async function readManifests({ filename, recursive = false }: TargetOptions): Promise<KubeObject[]> {
  return filename ? readManifestFiles(filename, { recursive }) : [];
}

/** `given` is the namespace of -n, and `fallback` that of the context. */
export function fromManifests(
  graph: Graph,
  manifests: readonly KubeObject[],
  given: string | undefined,
  fallback: string,
): Ref[] {
  // Once a definition in these files has gone, so have its kind and its instances.
  const defined = manifests.flatMap(definedKinds).map(typeKey);
  const checked = (target: Ref, isNamespaceGiven: boolean): Ref => {
    assertNoNearMiss(graph, target, isNamespaceGiven);
    return target;
  };
  // As for kubectl, a manifest names whatever has its name now. An exported one still has the UID of an earlier life.
  return manifests.map(refOf).flatMap(({ uid, ...ref }) => {
    const kind = graph.catalog.kindOf(ref);
    if (!kind && defined.includes(typeKey(ref))) return [];
    if (!kind?.namespaced) return [checked(ref, true)];
    assertNamespaceIsNamed(given);
    if (given !== undefined && ref.namespace !== undefined && ref.namespace !== given) {
      throw new Problem(
        'bad-request',
        `${label(ref)} is not in the namespace "${given}".`,
        `Leave out -n, or take ${qualifiedPlural(kind)}/${ref.name} out of the files.`,
      );
    }
    const namespace = ref.namespace ?? given;
    return [checked({ ...ref, namespace: namespace ?? fallback }, namespace !== undefined)];
  });
}
