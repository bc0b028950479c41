import { qualifiedPlural, type Kind } from '@/lib/model/kind';
import type { KubeObject } from '@/lib/model/kube-object';
import { groupOf } from '@/lib/model/ref';
import { manifest, ownedBy } from './builders';
import { CROSSPLANE } from './catalog';

/** An XRD. Its controller makes the CRDs, or adopts them if they are already installed. */
export function definition(composite: Kind, claim?: Kind): KubeObject {
  const group = groupOf(composite);
  const namesOf = ({ kind, plural }: Kind): object => ({ kind, plural });
  const spec = {
    group,
    scope: composite.namespaced ? 'Namespaced' : 'LegacyCluster',
    names: namesOf(composite),
    ...(claim ? { claimNames: namesOf(claim) } : {}),
    versions: [{ name: composite.apiVersion.slice(group.length + 1), served: true, referenceable: true }],
  };
  return manifest(CROSSPLANE.definition, { name: qualifiedPlural(composite) }, { spec });
}

interface Package {
  objects: KubeObject[];
  root: KubeObject;
  revision: KubeObject;
}

/** A package, its active revision, and what that ships: CRDs for a provider, or XRDs and Compositions. */
export function installedPackage(
  type: 'provider' | 'configuration',
  name: string,
  ships: KubeObject[],
): Package {
  const healthy = (...types: string[]): object => ({
    conditions: types.map((condition) => ({
      type: condition,
      status: 'True',
      reason: 'HealthyPackageRevision',
    })),
  });
  const image = `registry.example.org/${name}:v1.0.0`;
  const root = manifest(
    CROSSPLANE[type],
    { name },
    { spec: { package: image }, status: healthy('Installed', 'Healthy') },
  );
  const revision = ownedBy(
    root,
    manifest(
      CROSSPLANE[`${type}Revision`],
      { name: `${name}-4f1c9a7be203`, labels: { 'pkg.crossplane.io/package': name } },
      { spec: { image, desiredState: 'Active' }, status: healthy('Healthy') },
    ),
  );
  const shipped = ships.map((object) => ownedBy(root, ownedBy(revision, object), { controller: false }));
  return { objects: [root, revision, ...shipped], root, revision };
}
