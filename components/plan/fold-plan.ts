import { groupBy } from '@/lib/model/group-by';
import type { ExactRef } from '@/lib/model/ref';
import { atOnce } from '@/lib/model/work';
import type { Step } from '@/lib/plan/plan';
import { fold, MOST_NODES } from '@/lib/view/fold';
import { mergeGroups, openGroup, type Groups } from '@/lib/view/groups';
import { planScene } from '@/lib/view/plan-scene';
import { byStack, withoutShortcuts } from '@/lib/view/plan-stacks';
import type { Scene } from '@/lib/view/scene';

/** More than these cannot be read beside a list. */
const MOST_SINGLE_STEPS = 24;

/** A plan as a drawing: of its steps, or if they are many, of its stacks, or if those are too many, of its waves. */
export function foldPlan(
  steps: readonly Step[],
  others: readonly ExactRef[] | undefined,
  expand: string[],
): Scene {
  const scene = planScene(steps, others);
  if (scene.nodes.size <= MOST_SINGLE_STEPS) return scene;
  // Judged while all is closed, or opening one stack could turn the whole drawing into waves.
  if (byStack(scene, steps).nodes.size <= MOST_NODES)
    return withoutShortcuts(fold(byStack(scene, steps, expand), { expand }));

  const groups: Groups = new Map();
  const names = new Map<string, string>();
  for (const [wave, members] of groupBy(steps, (step) => step.wave)) {
    const cards = members.flatMap(({ ref }) => scene.nodes.get(ref.uid) ?? []);
    const { id, folded } = openGroup(`wave:${wave}`, cards, expand);
    if (folded.length < 2) continue;
    groups.set(id, folded);
    names.set(id, `Wave ${wave}`);
  }
  const waves = atOnce(mergeGroups(scene, groups));
  for (const node of waves.nodes.values()) node.kind = names.get(node.id) ?? node.kind;
  return fold(waves, { expand });
}
