import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { msg } from '@/lib/model/message';
import { finalizersOf, type Resource } from '@/lib/model/resource';
import type { FoundHazard, HazardCheck, Stack } from '@/lib/view/hazards';
import { FINALIZER } from '../marks';
import { canBeStranded, isOrdered, usersOfConfig } from './guards';
import { usagesAsYaml } from './usage-yaml';

/** Without its finalizer, a ProviderConfigUsage can go before the resource that cannot connect without it. */
export const unprotectedConfigUsage: HazardCheck = (stack, member) => {
  if (stack.top.role === 'namespace') return member === stack.top ? sweptWithNamespace(stack) : [];
  return member.role === 'config' ? collectedInForeground(stack, member) : [];
};

function sweptWithNamespace({ graph, top, members }: Stack): FoundHazard[] {
  const exposed = [...members].filter(
    (member) =>
      member.ref.namespace === top.ref.name && canBeStranded(member) && isUnprotected(graph, member),
  );
  if (exposed.length === 0) return [];
  return [
    {
      code: 'unprotected-config-usage',
      message: msg`The ProviderConfigUsages in ${top.ref} have no finalizer. Deleting the namespace sweeps them, and their providers cannot write them again, so the managed resources have to be gone first.`,
      needed: top.ref,
      stranded: exposed.map(({ ref }) => ref),
    },
  ];
}

function collectedInForeground(stack: Stack, config: Resource): FoundHazard[] {
  const { graph } = stack;
  const exposed = usersOfConfig(graph, config).filter(
    (user) => mayGoInForeground(stack, user) && isUnprotected(graph, user) && !isOrdered(graph, config, user),
  );
  if (exposed.length === 0) return [];
  return [
    {
      code: 'unprotected-config-usage',
      message: msg`The ProviderConfigUsages of ${config.ref} have no finalizer. Foreground deletion takes them first, and then nothing keeps the config for its users.`,
      needed: config.ref,
      stranded: exposed.map(({ ref }) => ref),
      fix: usagesAsYaml(graph, [config], exposed),
    },
  ];
}

/** Only a claim's own policy decides how its XR is deleted, and a prune may delete it along with this stack. */
function mayGoInForeground({ graph, members }: Stack, user: Resource): boolean {
  const root = rootOf(graph, user);
  return root.role === 'claim' ? Boolean(root.traits.deletesInForeground) : members.has(user);
}

function isUnprotected(graph: Graph, { ref }: Resource): boolean {
  return graph
    .all(by.owner(ref.uid))
    .some((owned) => owned.role === 'config-usage' && !finalizersOf(owned).includes(FINALIZER.configUsage));
}
