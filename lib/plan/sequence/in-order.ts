import { childrenOf } from '@/lib/graph/family';
import type { Draft } from './draft';
import type { DraftStep, DraftWait } from './draft-step';
import { preferWait, requireWait } from './waits';

/** Each target, with all below it, is gone before the next one starts. */
export function requireGivenOrder(draft: Draft, seedsByTarget: readonly DraftStep[][]): void {
  const groups = seedsByTarget.filter((seeds) => seeds.length > 0);
  groups.slice(1).forEach((seeds, index) => requireAfter(draft, seeds, groups[index] ?? []));
}

function requireAfter(draft: Draft, seeds: readonly DraftStep[], earlierSeeds: readonly DraftStep[]): void {
  const earlier = descendantsOf(draft, earlierSeeds);
  const later = seeds.flatMap((seed) => [...seed.stack(), ...draft.stacksIn(seed)]);
  const content = new Set(seeds.flatMap((seed) => draft.stacksIn(seed)));
  const laterFamily = descendantsOf(draft, seeds);
  // Where one target lies inside the other, the shared part goes at the place of the inner one.
  const isLaterInside = seeds.every((seed) => earlier.has(seed));
  const before = [...earlier].filter((step) => !isLaterInside || !laterFamily.has(step));
  const after = later.filter((step) => isLaterInside || !earlier.has(step));
  const waits = before.map((on): DraftWait => ({ on, reason: 'in-order' }));
  for (const step of after) {
    for (const wait of waits) {
      // An earlier target may itself be in this namespace, after some of its other content.
      if (content.has(step)) preferWait(step, wait);
      else requireWait(draft, step, wait);
    }
  }
}

/** A Usage below a target goes when its user does, which may be later. */
function descendantsOf(draft: Draft, seeds: readonly DraftStep[]): Set<DraftStep> {
  const found = new Set(seeds);
  for (const { ref } of found) {
    const children = draft.stepsOf(childrenOf(draft.graph, ref.uid));
    for (const child of children.filter(({ role }) => role !== 'usage')) found.add(child);
  }
  return found;
}
