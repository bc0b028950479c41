import { keptHoldersOf } from '@/lib/graph/cloud-holds';
import type { Graph } from '@/lib/graph/graph';
import { isMarkedToKeep, restorersOf, takenOverFrom, withHealers } from '@/lib/graph/managers';
import { MultiMap } from '@/lib/graph/multi-map';
import { needsOn } from '@/lib/graph/needs';
import { releaseRecordedBy, type Release } from '@/lib/graph/releases';
import type { ExactRef } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { isSuspendedByUs } from '@/lib/model/suspension';
import { indexSteps, suspensionsOf } from './describe';
import { deadWebhooksFor, staysDead } from './dead-webhooks';
import { cloudProtectionOf } from './external';
import { toolIn, toolOf } from './guard-rails';
import { pendingReleaseOf, syncingOver } from './in-progress';
import { planKnowledgeOf } from './knowledge';
import { outsideNeeds } from './outside-users';
import { isOverridable } from './overridable';
import { OVERRIDES, type Override, type PlanOptions, type Step, type Wait } from './plan';
import type { Reach } from './reach';
import { operatedOutside } from './releases';
import { lacksController } from './uninstalled-controller';
import { unmarkedAtRisk } from './unmarked';
import { unseenUsersOf } from './unseen-users';

/** What a person has allowed beyond the deletes themselves. */
export interface Consent {
  /** The releases that their tools may uninstall, each as of one record. */
  uninstalls: readonly { record: ExactRef; name: string }[];
  suspends(manager: Resource): boolean;
  overrides(member: { ref: ExactRef }, override: Override): boolean;
}

/** A manager that goes too needs no leave to be suspended, nor one that Teardown has suspended already. */
export function consentOfOptions(
  { suspendManagers = false, override }: PlanOptions,
  reach: Reach,
  release?: Release,
): Consent {
  return {
    uninstalls: release ? [{ record: release.record.ref, name: release.name }] : [],
    suspends: (manager) => suspendManagers || reach.has(manager.ref.uid) || isSuspendedByUs(manager),
    overrides: (_, wanted) => override?.includes(wanted) ?? false,
  };
}

/** Once reviewed, the options cover only what the review showed: a new mark or manager stops the run. */
export function consentOfSteps(steps: ReadonlyMap<string, Step>): Consent {
  const suspended = new Set(suspensionsOf([...steps.values()]).map(({ uid }) => uid));
  return {
    uninstalls: [...steps.values()].flatMap(({ ref, tool }) =>
      tool ? { record: ref, name: tool.release } : [],
    ),
    suspends: (manager) => suspended.has(manager.ref.uid) || isSuspendedByUs(manager),
    overrides: ({ ref }, wanted) => steps.get(ref.uid)?.overrides?.includes(wanted) ?? false,
  };
}

/** Writes into each step what was allowed for it. */
export function withConsent(graph: Graph, reach: Reach, steps: readonly Step[], consent: Consent): Step[] {
  return withSuspensions(graph, reach, steps, consent).map((step) => {
    const overrides = OVERRIDES.filter(
      (override) => consent.overrides(step, override) && isCalledFor(graph, reach, step, override),
    );
    return overrides.length === 0 ? step : { ...step, overrides };
  });
}

function isCalledFor(graph: Graph, reach: Reach, { ref, tool }: Step, override: Override): boolean {
  const member = graph.get(ref.uid);
  if (!member) return false;
  switch (override) {
    case 'keep-marks':
      return isMarkedToKeep(graph, member);
    case 'guard-rails':
      return (
        (toolIn(graph, member) ?? toolOf(graph, member)) !== undefined ||
        planKnowledgeOf(graph).some(({ isFoundation }) => isFoundation?.(graph, member))
      );
    case 'missing-controller':
      return (
        lacksController(graph, member) ||
        deadWebhooksFor(graph, member).some((one) => staysDead(graph, reach, one))
      );
    case 'deletion-protection':
      return cloudProtectionOf(graph, member) !== undefined;
    case 'unseen-users':
      return unseenUsersOf(graph, member).length > 0;
    case 'references': {
      const release = tool && releaseRecordedBy(graph, member);
      if (release && operatedOutside(graph, reach, release).length > 0) return true;
      if (keptHoldersOf(graph, member).length > 0) return true;
      return outsideNeeds(graph, reach, needsOn(graph, member)).some(isOverridable);
    }
    case 'unmarked': {
      const release = tool && releaseRecordedBy(graph, member);
      return (release ? unmarkedAtRisk(graph, reach, release) : takenOverFrom(graph, member)).length > 0;
    }
    case 'in-progress':
      return syncingOver(graph, member).length > 0 || pendingReleaseOf(graph, member) !== undefined;
    default:
      return false;
  }
}

const TAKEN_ALONG: Wait['reason'][] = ['owner', 'namespace', 'manager'];

function withSuspensions(
  graph: Graph,
  reach: Reach,
  steps: readonly Step[],
  consent: Consent,
): readonly Step[] {
  const managed = new Set(reach.membersUnder('manages'));
  if (managed.size === 0) return steps;
  const suspensions = new MultiMap<ExactRef>();
  const byUid = indexSteps(steps);
  const add = (uid: string, chain: readonly Resource[]): void => {
    if (chain.every(({ ref }) => suspensions.includes(uid, ref))) return;
    for (const { ref } of chain) suspensions.add(uid, ref);
    // A cascade does not wait for a suspension, so what sets it off has to.
    const takers = byUid.get(uid)?.waitsFor.filter(({ reason }) => TAKEN_ALONG.includes(reason)) ?? [];
    for (const taker of takers) add(taker.uid, chain);
  };
  for (const member of steps.flatMap(({ ref }) => graph.get(ref.uid) ?? [])) {
    if (!managed.has(member)) continue;
    for (const manager of restorersOf(graph, member)) {
      const chain = withHealers(graph, manager);
      if (!chain.every((one) => consent.suspends(one))) continue;
      add(member.ref.uid, chain);
      // A manager that goes too is not deleted while it is still being suspended.
      chain.forEach(({ ref }, index) => add(ref.uid, chain.slice(0, index + 1)));
    }
  }
  return steps.map((step) =>
    suspensions.has(step.ref.uid) ? { ...step, suspends: [...suspensions.get(step.ref.uid)] } : step,
  );
}
