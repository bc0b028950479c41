import type { Edge } from '@/lib/graph/edge';
import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { flawOf } from '@/lib/graph/guards';
import { msg } from '@/lib/model/message';
import type { Resource } from '@/lib/model/resource';
import { isComposing } from '@/lib/model/role';
import { partsBelow } from '@/lib/plan/stack';
import type { FoundHazard, HazardCheck } from '@/lib/view/hazards';
import { canBeStranded, isGuarded, lineApartFrom } from './guards';
import { usagesAsYaml } from './usage-yaml';

/** Under background deletion an XR vanishes at once, and its Usage with it, while its parts are still going. */
export const usageByComposite: HazardCheck = ({ graph, members }, { ref }) => {
  // An edge between two members is met at its user.
  const fromOutside = graph.edgesTo(ref.uid, 'uses').filter(({ from }) => {
    const user = graph.get(from.id);
    return user && !members.has(user);
  });
  return [...graph.edgesFrom(ref.uid, 'uses'), ...fromOutside].flatMap((edge) => hazardOf(graph, edge) ?? []);
};

function hazardOf(graph: Graph, { from, to, via }: Edge): FoundHazard | undefined {
  const [user, used, usage] = [from, to, via].map((end) => graph.get(end?.id ?? ''));
  if (!user || !used || !usage || !isComposing(user) || flawOf(graph, usage)) return undefined;
  if (holdsInForeground(graph, usage, user)) return undefined;
  const inUsed = new Set([used, ...partsBelow(graph, used.ref.uid)]);
  const exposed = partsBelow(graph, user.ref.uid)
    .filter((part) => canBeStranded(part) && !inUsed.has(part))
    .filter((part) => !isGuarded(graph, lineApartFrom(graph, used, part), [part]));
  if (exposed.length === 0) return undefined;
  return {
    code: 'usage-by-composite',
    message: msg`${usage.ref} is by ${user.ref}, which vanishes at once under background deletion. That frees ${used.ref} while the user's parts are still being deleted.`,
    needed: used.ref,
    stranded: exposed.map(({ ref }) => ref),
    fix: usagesAsYaml(graph, [used], exposed),
  };
}

/** A claim with that policy keeps each XR until its parts are gone, and a composed Usage waits for the XR. */
function holdsInForeground(graph: Graph, usage: Resource, user: Resource): boolean {
  return Boolean(usage.traits.guard?.waitsForUser && rootOf(graph, user).traits.deletesInForeground);
}
