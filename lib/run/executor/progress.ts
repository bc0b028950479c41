import type { End } from '@/lib/graph/edge';
import type { Graph } from '@/lib/graph/graph';
import { pauseMarkerOf } from '@/lib/model/pause-marker';
import { nameKey, type Ref } from '@/lib/model/ref';
import { hasRefusedDelete, hasUnrulyReplay, isTerminating, type Resource } from '@/lib/model/resource';
import { isActive, pendingWorkOf } from '@/lib/model/suspension';
import type { Step, Wait } from '@/lib/plan/plan';
import { partsBelow } from '@/lib/plan/stack';
import type { RunStep } from '../run';

/** The questions that a run asks of the graph at one moment. Nothing here acts. */
export class Progress {
  private readonly settled = new Map<string, boolean>();
  private hasSuspensions?: boolean;
  private byName?: ReadonlyMap<string, RunStep>;

  constructor(
    readonly graph: Graph,
    readonly steps: ReadonlyMap<string, RunStep>,
    /** Absences that need no confirming, by `absenceKey`. */
    private readonly accountedFor: ReadonlySet<string>,
  ) {}

  openWaits(step: Step): Wait[] {
    return step.waitsFor.filter(({ uid }) => this.graph.get(uid) && this.steps.has(uid));
  }

  /** The run saw this Usage being deleted while its user was still there. */
  wasHeldBy(user: Ref, usage: Resource): boolean {
    const deletedAt = this.steps.get(usage.ref.uid)?.startedAt;
    if (deletedAt === undefined) return false;
    this.byName ??= new Map([...this.steps.values()].map((step) => [nameKey(step.ref), step]));
    const step = this.byName.get(nameKey(user));
    return step !== undefined && (step.goneAt === undefined || deletedAt < step.goneAt);
  }

  /** The nearest step above this one that is to be paused, and has not been yet. */
  unpausedParent(step: Step): Step | undefined {
    const seen = new Set<Step>();
    for (let above = this.parentOf(step); above && !seen.has(above); above = this.parentOf(above)) {
      if (above.pause && !this.isPauseSettled(above)) return above;
      seen.add(above);
    }
    return undefined;
  }

  /** The topmost manager over this step, or over a delete that it would replay, whose suspension does not hold yet. */
  unsuspendedManager(step: Step): Resource | undefined {
    this.hasSuspensions ??= [...this.steps.values()].some(({ suspends }) => suspends !== undefined);
    if (!this.hasSuspensions) return undefined;
    const line = new Set([step, ...(step.holds ?? []).flatMap((uid) => this.steps.get(uid) ?? [])]);
    for (const member of line) {
      for (const { uid } of member.suspends ?? []) {
        const manager = this.graph.get(uid);
        if (manager && (isActive(manager) || pendingWorkOf(manager))) return manager;
      }
      const parent = this.parentOf(member);
      if (parent) line.add(parent);
    }
    return undefined;
  }

  /** A step that has to be paused, or to have its refused delete cleared, before this one may be deleted. */
  missingHold(step: Step): Step | undefined {
    const replayed = (step.holds ?? []).flatMap((uid) => this.steps.get(uid) ?? []);
    for (const held of [step, ...replayed]) {
      const unpaused = this.unpausedParent(held);
      if (unpaused) return unpaused;
      if (held.pause && !this.isPauseSettled(held)) return held;
    }
    return replayed.find((held) => this.needsDeleteCleared(held));
  }

  /** A deleted XR composes nothing. A deleted claim still retries its XR's delete, until that has gone. */
  needsPause(step: Step, resource: Resource): boolean {
    if (!step.pause) return false;
    return !isTerminating(resource) || (resource.role === 'claim' && this.openWaits(step).length > 0);
  }

  needsDeleteCleared(step: Step): boolean {
    const resource = this.graph.get(step.ref.uid);
    if (!resource || isTerminating(resource) || !hasRefusedDelete(resource)) return false;
    const guards = this.graph.edgesTo(step.ref.uid, 'protects');
    if (!guards.some(({ from }) => this.graph.get(from.id)?.traits.guard?.replays)) return false;
    const wouldBeEarly = !step.replayHeld && this.openWaits(step).some(({ reason }) => reason !== 'protects');
    return wouldBeEarly || hasUnrulyReplay(resource);
  }

  /**
   * Each kind has its own watch, so the graph can know of an XR's list before it knows of a listed child,
   * or of a child before its owner. Absences like those are checked with the API server.
   */
  unconfirmedAbsences(step: Step): Ref[] {
    const { uid } = step.ref;
    const absent: Ref[] = [];
    const note = ({ presence, ref }: End): void => {
      if (presence === 'missing' && !this.accountedFor.has(absenceKey(ref))) absent.push(ref);
    };
    for (const { from } of this.graph.edgesTo(uid, 'owns', 'claims')) note(from);
    // A cascade reaches every depth.
    for (const { ref } of [step, ...(step.pause ? [] : partsBelow(this.graph, uid))]) {
      for (const { to } of this.graph.edgesFrom(ref.uid, 'composes', 'claims')) note(to);
    }
    return absent;
  }

  /** A pause holds only once Crossplane has acknowledged it: until then a reconcile may be under way. */
  isPauseSettled(step: Step): boolean {
    let isSettled = this.settled.get(step.ref.uid);
    if (isSettled === undefined) {
      const resource = this.graph.get(step.ref.uid);
      isSettled =
        !resource ||
        !this.needsPause(step, resource) ||
        (pauseMarkerOf(resource) !== undefined &&
          resource.traits.pauseSwitch?.isAcknowledged === true &&
          this.unconfirmedAbsences(step).length === 0);
      this.settled.set(step.ref.uid, isSettled);
    }
    return isSettled;
  }

  private parentOf(step: Step): Step | undefined {
    return this.steps.get(step.parent ?? '');
  }
}

export function absenceKey(ref: Ref): string {
  return ref.uid ?? nameKey(ref);
}
