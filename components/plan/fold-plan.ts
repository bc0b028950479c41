import { groupBy } from '@/lib/model/group-by';
import type { ExactRef } from '@/lib/model/ref';
import type { Step } from '@/lib/plan/plan';
import { fold, MOST_NODES } from '@/lib/view/fold';
import { mergeGroups, openGroup, type Groups } from '@/lib/view/groups';
import { planScene } from '@/lib/view/plan-scene';
import type { Scene } from '@/lib/view/scene';

/** A plan as a drawing. One that is too large gets a card for each wave, which still shows its order. */
export function foldPlan(
  steps: readonly Step[],
  others: readonly ExactRef[] | undefined,
  expand: string[],
): Scene {
  const scene = planScene(steps, others);
  if (scene.nodes.size <= MOST_NODES) return fold(scene, { expand });

  const groups: Groups = new Map();
  const names = new Map<string, string>();
  for (const [wave, members] of groupBy(steps, (step) => step.wave)) {
    const cards = members.flatMap(({ ref }) => scene.nodes.get(ref.uid) ?? []);
    const { id, folded } = openGroup(`wave:${wave}`, cards, expand);
    if (folded.length < 2) continue;
    groups.set(id, folded);
    names.set(id, `Wave ${wave}`);
  }
  const waves = mergeGroups(scene, groups);
  for (const node of waves.nodes.values()) node.kind = names.get(node.id) ?? node.kind;
  return fold(waves, { expand });
}
