import { parentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { managersOf } from '@/lib/graph/managers';
import { needsOn } from '@/lib/graph/needs';
import { about, msg, type Message } from '@/lib/model/message';
import { typeKey, type Ref } from '@/lib/model/ref';
import { finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { each, gathered, type Work } from '@/lib/model/work';
import { findingBlockers } from './blockers';
import { LISTING_HINT } from './blockers/unread';
import { COLLECTOR_FINALIZERS, hasCleanupToDo, isRemadeFromOutside, topOf } from './cleanup';
import { consentOfSteps } from './consent';
import { nodesNowNeeded } from './emptying/idle-nodes';
import { externalOf } from './external';
import { orphanedSinceReview } from './orphaned';
import type { Blocker, External, Step, Wait } from './plan';
import { isReclaimed, Reach } from './reach';

export interface Drift {
  /** Changes that the approval does not cover. */
  blockers: Blocker[];
  /** Steps for what controllers keep making, which it does cover. */
  added: Step[];
}

/** How the cluster now differs from what was approved. */
export function* driftOf(
  graph: Graph,
  targets: readonly Ref[],
  steps: ReadonlyMap<string, Step>,
): Work<Drift> {
  const remaining: Resource[] = [];
  const goneUids: string[] = [];
  const unseenSteps: Step[] = [];
  yield* each(steps.values(), (step) => {
    const resource = graph.get(step.ref.uid);
    if (resource) remaining.push(resource);
    else if (graph.isGone(step.ref)) goneUids.push(step.ref.uid);
    else unseenSteps.push(step);
  });
  const orphaning = [...steps.values()].filter(({ orphans }) => orphans).map(({ ref }) => ref.uid);
  const reach = yield* Reach.ofRest(graph, remaining, goneUids, orphaning);
  const newcomers = reach.members.filter(({ ref }) => !steps.has(ref.uid));
  const unapproved = newcomers.filter((newcomer) => !isIncidental(graph, newcomer, steps));
  const blockers = [
    ...unapproved.map(({ ref }) => grown(ref, msg`${ref} would go too, but was not in the review.`)),
    ...unseenSteps.map(unseen),
    ...(yield* orphanedSinceReview(graph, targets, steps)),
    ...nodesNowNeeded(graph, steps),
    ...(yield* gathered(remaining, (member) => changesTo(graph, member, reach, steps))),
    ...(yield* findingBlockers({ graph, reach, targets, consent: consentOfSteps(steps) })),
  ];
  return {
    blockers,
    added: blockers.length > 0 ? [] : newcomers.map((newcomer) => stepFor(graph, newcomer, reach, steps)),
  };
}

/**
 * The fates that differ from those in the review, in either direction. It is asked only before a start: to orphan
 * something during a run is a person's own act, which the run records.
 */
export function changedFates(graph: Graph, steps: readonly Step[]): Work<Blocker[]> {
  return gathered(steps, (step) => {
    const resource = graph.get(step.ref.uid);
    const external = resource && externalOf(graph, resource);
    if (!resource || external?.fate === step.external?.fate) return [];
    // Its controller has done its cleanup, or has found that there is none.
    if (!external && step.external?.fate !== 'kept') return [];
    return grown(step.ref, describeChange(step, external));
  });
}

function describeChange({ ref, external: reviewed }: Step, now: External | undefined): Message {
  if (!now)
    return msg`${ref} no longer keeps "${about([ref], reviewed?.name ?? '')}", as it did in the review.`;
  if (now.fate === 'unknown' && reviewed)
    return msg`"${about([ref], now.name)}" was to be ${reviewed.fate}, but what ${ref} would now do to it is unknown.`;
  if (now.fate === 'unknown')
    return msg`${ref} has a finalizer of unknown effect, which it did not have in the review.`;
  const was =
    reviewed && reviewed.fate !== 'unknown' ? `was to be ${reviewed.fate}` : 'was not in the review';
  return msg`"${about([ref], now.name)}" ${was}, but ${ref} would now ${now.fate === 'kept' ? 'keep' : 'destroy'} it.`;
}

function grown(subject: Ref, message: Message): Blocker {
  return { code: 'grown', message, hint: 'Review the teardown again.', subject };
}

function unseen({ ref }: Step): Blocker {
  const message = msg`${ref} may still be there, because its kind can no longer be listed.`;
  return { code: 'unread', message, hint: LISTING_HINT, subject: ref };
}

const KUBERNETES_FINALIZER = /^([^/]+\.)?kubernetes\.io\//;

/** The managers in the plan that run this object as a hook of their deletion. */
function runnersOfHook(graph: Graph, object: Resource, steps: ReadonlyMap<string, Step>): Resource[] {
  return managersOf(graph, object).filter(
    (manager) =>
      steps.has(manager.ref.uid) && isTerminating(manager) && manager.traits.manager?.isDeleteHook?.(object),
  );
}

/** Pods, delete hooks, ProviderConfigUsages and the like: losing one loses nothing. */
function isIncidental(graph: Graph, resource: Resource, steps: ReadonlyMap<string, Step>): boolean {
  if (resource.role === 'config-usage') return true;
  if (resource.role !== 'plain' || typeKey(resource.ref).startsWith('PersistentVolume')) return false;
  if (externalOf(graph, resource)) return false;
  if (graph.edgesTo(resource.ref.uid, 'composes').length > 0) return false;
  if (managersOf(graph, resource).length > runnersOfHook(graph, resource, steps).length) return false;
  return finalizersOf(resource).every(
    (name) => KUBERNETES_FINALIZER.test(name) || COLLECTOR_FINALIZERS.includes(name),
  );
}

function changesTo(
  graph: Graph,
  member: Resource,
  reach: Reach,
  steps: ReadonlyMap<string, Step>,
): Blocker[] {
  const step = steps.get(member.ref.uid);
  if (!step || isTerminating(member)) return [];
  const needs = needsOn(graph, member);
  const awaited = new Set(needs.length > 0 ? step.waitsFor.map(({ uid }) => uid) : []);
  const changes = needs
    .filter(
      ({ inferred, yields, user }) => !inferred && !yields && !awaited.has(user.id) && steps.has(user.id),
    )
    .flatMap(({ user }) => graph.get(user.id) ?? [])
    // What controllers keep making has no place in the order.
    .filter((user) => !isIncidental(graph, user, steps))
    .map((user) => msg`${user.ref} has come to need ${member.ref} since the review.`);
  const external = externalOf(graph, member);
  if (step.external?.fate !== 'destroyed' && external?.fate === 'destroyed')
    changes.push(describeChange(step, external));
  // Nothing would ever remove it, so the run would wait for good.
  if (step.method === 'reclaim' && !isReclaimed(member))
    changes.push(msg`${member.ref} was to go with its claim, but its reclaim policy now keeps it.`);
  if (
    step.method === 'sweep' &&
    hasCleanupToDo(member) &&
    !isRemadeFromOutside(graph, topOf(graph, reach, member))
  ) {
    changes.push(msg`${member.ref} was left to its namespace, but now has cleanup to do.`);
  }
  return changes.map((message) => grown(member.ref, message));
}

function stepFor(graph: Graph, newcomer: Resource, reach: Reach, steps: ReadonlyMap<string, Step>): Step {
  const { ref, role, metadata } = newcomer;
  const isPlanned = (uid: string): boolean => steps.has(uid) || reach.has(uid);
  const owners = (metadata.ownerReferences ?? []).map(({ uid }) => uid).filter(isPlanned);
  const namespace = graph.edgesTo(ref.uid, 'contains').find(({ from }) => isPlanned(from.id))?.from.id;
  const followsOwners =
    owners.length > 0 && owners.every((uid) => steps.has(uid) && steps.get(uid)?.method !== 'sweep');
  const isSwept = namespace !== undefined && !followsOwners;
  const waitsFor: Wait[] = isSwept
    ? [{ uid: namespace, reason: 'namespace' }]
    : owners.map((uid) => ({ uid, reason: 'owner' }));
  // A hook has to run to its end, so it is left to its manager.
  for (const manager of runnersOfHook(graph, newcomer, steps))
    waitsFor.push({ uid: manager.ref.uid, reason: 'manager' });
  const latest = Math.max(0, ...waitsFor.map(({ uid }) => steps.get(uid)?.wave ?? 0));
  const parent = [parentOf(graph, newcomer)?.ref.uid, namespace].find(
    (uid) => uid !== undefined && isPlanned(uid),
  );
  return {
    ref,
    role,
    wave: isSwept ? latest : latest + 1,
    method: isSwept ? 'sweep' : 'cascade',
    parent,
    waitsFor,
  };
}
