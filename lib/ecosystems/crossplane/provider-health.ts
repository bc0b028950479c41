import type { Absence } from '@/lib/diagnose/evidence/absence';
import { DEPLOYMENT, healthOfWorkloads, UNKNOWN, type Health } from '@/lib/diagnose/finalizers/health';
import type { Locate } from '@/lib/diagnose/finalizers/knowledge';
import type { End } from '@/lib/graph/edge';
import { ownersOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { endOf } from '@/lib/graph/lookup';
import { present } from '@/lib/graph/neighbours';
import { groupOf } from '@/lib/model/ref';
import { conditionOf, isTerminating, type Resource } from '@/lib/model/resource';
import { definedBy } from '../kubernetes/relations/defined-by';

export const providerHealth: Locate = ({ graph, absence, resource, name }) => ({
  ...healthOfProvider(graph, absence, resource, name),
  installedAs: 'providers.pkg.crossplane.io,providerrevisions.pkg.crossplane.io',
});

/** From a kind to its CRD, to the revision that ships it, to that revision's Deployment. */
function healthOfProvider(graph: Graph, absence: Absence, resource: Resource, name?: string): Health {
  // Not from its edges, since a run also asks about a resource that has just gone.
  const definitions = name ? [] : definedBy(resource, graph).map(({ to }) => to);
  const [crd] = present(graph, definitions);
  if (crd) {
    const revision = revisionShipping(graph, crd);
    // With no revision behind the CRD, the provider may well run outside the cluster.
    if (!revision) return UNKNOWN;
    const health = healthOfRevision(graph, absence, revision);
    // A dump has no revisions once the last has gone, but the CRD shows it by going too.
    const seemsGone = revision.presence === 'unknown' && isTerminating(crd) && !health.workload;
    return seemsGone ? { ...health, state: 'gone', note: 'seems to be gone', certainty: 'likely' } : health;
  }
  const healths = revisionsNamed(graph, name ?? usualNameOf(resource)).map((revision) =>
    healthOfRevision(graph, absence, endOf(revision)),
  );
  const best = healths.find(({ state }) => state === 'running') ?? healths.at(-1);
  return best ? { ...best, certainty: 'likely' } : UNKNOWN;
}

function revisionShipping(graph: Graph, crd: Resource): End | undefined {
  const definitions = [crd, ...present(graph, ownersOf(graph, crd)).filter(({ role }) => role === 'plain')];
  const controllers = new Set(
    definitions.flatMap(
      ({ metadata }) => metadata.ownerReferences?.find((owner) => owner.controller)?.name ?? [],
    ),
  );
  const revisions = definitions
    .flatMap((definition) => ownersOf(graph, definition))
    .filter(({ ref }) => ref.kind === 'ProviderRevision');
  // Inactive revisions own the CRD too, but only the active one controls it.
  return revisions.find(({ ref }) => controllers.has(ref.name)) ?? revisions.at(-1);
}

function healthOfRevision(graph: Graph, absence: Absence, end: End): Health {
  const { ref } = end;
  const certainty = absence.of(end);
  if (certainty) return { state: 'gone', ref, note: 'is gone', certainty };
  const deployments = graph.all(by.owner(ref.uid ?? '')).filter(({ kind }) => kind === 'Deployment');
  const health = healthOfWorkloads(deployments);
  if (health && health.state !== 'unknown') {
    return { ...health, ref, note: health.note && `has a Deployment that ${health.note}` };
  }
  const revision = graph.get(end.id);
  if (revision && isTerminating(revision) && !health) return { state: 'gone', ref, note: 'is being deleted' };
  const reported = revision && (conditionOf(revision, 'RuntimeHealthy') ?? conditionOf(revision, 'Healthy'));
  if (reported?.status === 'False') return { state: 'down', ref, note: 'reports that it is not healthy' };
  if (!health && absence.coversCluster(DEPLOYMENT))
    return { state: 'not-found', ref, note: 'has no Deployment' };
  return { state: reported?.status === 'True' ? 'running' : 'unknown', ref };
}

/** `ec2.aws.upbound.io` comes from provider-aws-ec2, and `helm.m.crossplane.io` from provider-helm. */
function usualNameOf({ ref }: Resource): string {
  const parts = groupOf(ref).split('.').slice(0, -2);
  return ['provider', ...parts.filter((part) => part !== 'm').reverse()].join('-');
}

/** A revision is named after its package and a hash. A provider of many services has the shorter name. */
function revisionsNamed(graph: Graph, name: string): Resource[] {
  const revisions = graph.all(by.type('ProviderRevision.pkg.crossplane.io'));
  const named = (suffix: string): Resource[] =>
    revisions.filter(({ ref }) => ref.name.replace(/-[^-]+$/, '').endsWith(suffix));
  const exact = named(name);
  return exact.length > 0 ? exact : named(name.split('-').slice(0, 2).join('-'));
}
