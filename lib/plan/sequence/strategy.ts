import { pauseMarkerOf } from '@/lib/model/pause-marker';
import { isTerminating } from '@/lib/model/resource';
import { isComposing } from '@/lib/model/role';
import type { Draft } from './draft';
import { indirectly, type DraftStep, type DraftWait } from './draft-step';
import { addAllOrNone, addWait, precedes } from './order';
import { outlasts, preferWait, requireOfTakers } from './waits';

/** For each claim and XR, innermost first: delete it and let it cascade where that keeps the order, else walk it. */
export function chooseStrategies(draft: Draft): void {
  for (const parent of draft.composing.filter(({ isSwept }) => !isSwept).reverse()) {
    const isOurs = pauseMarkerOf(parent.resource) !== undefined;
    if (isTerminating(parent.resource) && !isOurs && !isRetryingDelete(parent)) continue;
    if (isOurs || mustBeWalked(parent) || !cascade(draft, parent)) walk(draft, parent);
  }
}

/**
 * While anything outside a walked XR needs one of its own resources, all of that XR waits, as it would for
 * a cascade. References show that a cluster needs its subnets, but not that it needs their routes.
 */
export function keepStacksWhole(draft: Draft): void {
  for (const parent of draft.composing.filter(({ isPaused }) => isPaused)) {
    const parts = parent.parts.filter(({ role }) => role !== 'usage');
    // A nested XR is a whole of its own: a need on it does not hold up the XRs beside it.
    const waits = outsideWaitsOf(parent, [parent, ...parts.filter((part) => !isComposing(part))]);
    for (const part of parts) for (const wait of waits) addWait(part, wait);
  }
}

function outsideWaitsOf(parent: DraftStep, steps: readonly DraftStep[]): DraftWait[] {
  const inside = new Set(parent.partsBelow).add(parent);
  const outside = new Map<DraftStep, DraftWait>();
  for (const { waits } of steps) {
    for (const wait of waits) {
      if (!inside.has(wait.on) && !['owner', 'content', 'child'].includes(wait.reason))
        outside.set(wait.on, wait);
    }
  }
  return [...outside.values()].map(indirectly);
}

/** A deleted claim whose XR was refused keeps trying, and a pause is what stops it. */
function isRetryingDelete({ role, parts }: DraftStep): boolean {
  return role === 'claim' && parts.some(({ resource }) => !isTerminating(resource));
}

function mustBeWalked(parent: DraftStep): boolean {
  const { resource, parts, partsBelow } = parent;
  if (parts.length === 0) return false;
  if (parent.mustBeEmptied) return true;
  // Foreground takes ProviderConfigUsages and Secrets first, and never ends without a garbage collector.
  if (isTerminating(resource) || resource.traits.deletesInForeground) return true;
  // A cascade takes all the parts at once.
  const isSibling = ({ on }: DraftWait): boolean => on.partOf === parent && on !== parent;
  if (parts.some((part) => waitsBeyondOwners(part).some(isSibling))) return true;
  // A live parent would undo a pause below it, and make again what was removed.
  return partsBelow.some(({ isPaused }) => isPaused);
}

/** The parent goes first, after all that its parts wait for. That fails if it closes a cycle. */
function cascade(draft: Draft, parent: DraftStep): boolean {
  const inherited = parent.parts.flatMap(waitsBeyondOwners).map(indirectly);
  const isSafe = addAllOrNone([
    ...parent.parts.map((part) => [part, { on: parent, reason: 'owner' }] as const),
    ...inherited.map((wait) => [parent, wait] as const),
  ]);
  if (!isSafe) return false;
  for (const part of parent.parts) follow(draft, part);
  for (const wait of inherited) requireOfTakers(draft, parent, wait);
  return true;
}

/** The parent is paused, its parts are removed one by one, and it goes last. */
function walk(draft: Draft, parent: DraftStep): void {
  parent.isPaused = true;
  // If its own owner cannot wait for the walk, the pause still holds the parent in place.
  for (const part of [...parent.parts, ...parent.partsBelow])
    preferWait(parent, { on: part, reason: 'child' });
  // A Usage by its own XR can only go after that XR, and so can what it protects in there.
  const late = parent.parts.filter((part) => !parent.waitsFor(part) && precedes(parent, part));
  for (const part of late) {
    addWait(part, { on: parent, reason: 'owner' });
    follow(draft, part);
  }
  const usages = late.filter(({ role }) => role === 'usage');
  for (const part of [...usages, ...late.filter(({ role }) => role !== 'usage')]) {
    const exposed = waitsBeyondOwners(part).filter(({ on }) => !isGuarded(draft, part, on));
    for (const wait of exposed) requireOfTakers(draft, part, wait);
  }
}

/** From here on the part goes by cascade, once its parent and its other owners are gone. */
function follow(draft: Draft, part: DraftStep): void {
  for (const above of draft.stepsTo(part, 'owns', 'composes', 'claims')) {
    if (precedes(above, part)) part.goesWith(above);
  }
}

/** The garbage collector itself waits for every owner. */
function waitsBeyondOwners(step: DraftStep): DraftWait[] {
  return step.waits.filter(({ on }) => !step.owners.includes(on));
}

/** Whether the part outlasts a cascade until `awaited` is gone: by its own pause, or by a Usage that goes later. */
function isGuarded(draft: Draft, part: DraftStep, awaited: DraftStep): boolean {
  if (part.isPaused && part.partsBelow.includes(awaited)) return true;
  return draft.stepsTo(part, 'protects').some((usage) => usage === awaited || outlasts(usage, awaited));
}
