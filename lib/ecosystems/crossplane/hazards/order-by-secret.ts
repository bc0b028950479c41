import { ancestorsOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { groupBy } from '@/lib/model/group-by';
import { msg } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { FoundHazard, HazardCheck } from '@/lib/view/hazards';
import { isOrdered, lineApartFrom, usersOfConfig } from './guards';
import { usagesAsYaml } from './usage-yaml';

/** Nothing protects a config's Secret, or what writes it, for the resources that connect with it. */
export const orderBySecret: HazardCheck = ({ graph }, member) => {
  const { uid } = member.ref;
  const written = graph.edgesFrom(uid, 'writes').map(({ to }) => to.id);
  // A Secret that has a writer is told of once, at its writer.
  const secrets = graph.edgesTo(uid, 'writes').length === 0 ? [uid, ...written] : [];
  return secrets
    .flatMap((id) => graph.edgesTo(id, 'reads'))
    .flatMap(({ from, to }) => {
      const config = graph.get(from.id);
      return config ? hazardsOf(graph, member, to.ref, config) : [];
    });
};

function hazardsOf(graph: Graph, source: Resource, secret: Ref, config: Resource): FoundHazard[] {
  // A config may have thousands of users, and these two spare a look at the parents of each.
  const parents = ancestorsOf(graph, source);
  const isUsed = [source, ...parents].some(({ ref }) => graph.edgesTo(ref.uid, 'uses').length > 0);
  const exposed = usersOfConfig(graph, config).filter(
    (user) => user !== source && !(isUsed && isOrdered(graph, source, user)),
  );
  // Holding the writer's XR also holds what the Secret gives access to.
  const holderFor = (user: Resource): Resource =>
    (parents.length > 0 && lineApartFrom(graph, source, user).find(({ role }) => role === 'composite')) ||
    source;
  const origin = source.ref.uid === secret.uid ? '' : msg`, which ${source.ref} writes`;
  return [...groupBy(exposed, holderFor)].map(([holder, users]) => ({
    code: 'order-by-secret',
    message: msg`${config.ref} reads ${secret}${origin}. No Usage keeps ${holder.ref} for the resources that connect through that config.`,
    needed: holder.ref,
    stranded: users.map(({ ref }) => ref),
    fix: usagesAsYaml(graph, withWhatItRefersTo(graph, holder), users),
  }));
}

/** A kubeconfig is of no use once the cluster that its writer refers to is gone. */
function withWhatItRefersTo(graph: Graph, holder: Resource): Resource[] {
  const referred = graph.edgesFrom(holder.ref.uid, 'refers-to').flatMap(({ to }) => graph.get(to.id) ?? []);
  return [holder, ...referred.filter(({ role }) => role === 'managed')];
}
