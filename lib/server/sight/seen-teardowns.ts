import { textOf } from '@/lib/model/message';
import type { Person } from '@/lib/model/person';
import { isProblem, Problem } from '@/lib/model/problem';
import { typeKey, type Ref } from '@/lib/model/ref';
import type { Blocker, Plan, PlanOptions, Step } from '@/lib/plan/plan';
import type { Rehearsal } from '@/lib/rehearse/rehearsal';
import { rehearse } from '@/lib/rehearse/rehearse';
import type { Follower } from '@/lib/run/journal/follow';
import type { Run, RunSummary, Unpausing } from '@/lib/run/run';
import { isRefusedImpersonation, MAY_NOT_ACT } from '../impersonation';
import type { OpenSource } from '../opened';
import type { Viewer } from '../viewer';
import { refuseUnlessEntitled, withholdingErrors } from './entitlement';
import { recheck } from './recheck';
import { seenPlan } from './seen-plan';
import { seenRehearsal } from './seen-rehearsal';
import { hidesTargets, SeenEvents, seenRun, seenSummaryOf, seenUnpauses } from './seen-run';
import type { Eyes } from './sights';
import type { Withholder } from './withholder';

interface Found<Value> {
  whole: Value;
  withhold: Withholder;
}

/** Plans and runs as one viewer may see them, with every change made as that viewer. */
export class SeenTeardowns {
  constructor(
    private readonly opened: OpenSource,
    private readonly viewer: Viewer,
    private readonly eyes: Eyes,
  ) {}

  async plan(targets: readonly Ref[], options: PlanOptions = {}): Promise<Plan> {
    // Asked before the graph is, so that the answer does not tell whether the target exists.
    const withhold = await this.eyes.withholder(targets);
    const hidden = targets.find((target) => withhold.hides(target));
    if (hidden) {
      const place = hidden.namespace ? ` in the namespace ${hidden.namespace}` : '';
      throw new Problem('forbidden', `${this.viewer.name} may not list ${typeKey(hidden)}${place}.`);
    }
    const { person, mayChange } = this.viewer;
    const planFor = (actor?: Person): Promise<Plan> =>
      this.opened.teardowns.plan(targets, options, { person: actor });
    // Only a start takes the right to impersonate. Without it, a person can still look at a plan.
    const planning = planFor(mayChange ? person : undefined).catch(async (error: unknown) => {
      if (!isRefusedImpersonation(error)) throw error;
      const plan = await planFor();
      return { ...plan, blockers: [...plan.blockers, MAY_NOT_ACT] };
    });
    const plan = await withholdingErrors(withhold, planning);
    return this.showPlan({ whole: plan, withhold: await this.eyes.withholder(plan) });
  }

  async getPlan(id: string): Promise<Plan> {
    return this.showPlan(await this.findPlan(id));
  }

  async rehearse(id: string): Promise<Rehearsal> {
    const { graph, clock } = this.opened.source;
    const { whole } = await this.findPlan(id);
    const rehearsal = await rehearse(graph, whole, clock.now());
    return seenRehearsal(rehearsal, await this.eyes.withholder([whole, rehearsal]));
  }

  async list(): Promise<RunSummary[]> {
    const runs = await this.opened.teardowns.list();
    const withhold = await this.eyes.withholder(
      runs.map(({ targets, steps }) => [targets, steps.map(({ ref }) => ref)]),
    );
    return runs.filter((run) => !hidesTargets(run, withhold)).map((run) => seenSummaryOf(run, withhold));
  }

  async get(id: string): Promise<Run> {
    const { whole, withhold } = await this.findRun(id);
    return seenRun(whole, withhold);
  }

  async previewCancel(id: string): Promise<Unpausing[]> {
    await this.findRun(id);
    const unpauses = await this.opened.teardowns.previewCancel(id);
    return seenUnpauses(unpauses, await this.eyes.withholder(unpauses));
  }

  /** Whoever made the plan, it is the starter's rights that count. */
  async start(planId: string): Promise<string> {
    const started = await this.findRun(planId).catch(ignoreNotFound);
    const { whole, withhold } = started ?? (await this.findPlan(planId));
    await this.entitle('steps' in whole ? whole.steps : whole.removes, withhold);
    return withholdingErrors(withhold, this.opened.teardowns.start(planId, { person: this.viewer.person }));
  }

  async resume(id: string): Promise<Run> {
    const { whole, withhold } = await this.findRun(id);
    await this.entitle(whole.steps, withhold);
    const resuming = this.opened.teardowns.resume(id, { person: this.viewer.person });
    return seenRun(await withholdingErrors(withhold, resuming), withhold);
  }

  async cancel(id: string): Promise<Run> {
    const { person } = this.viewer;
    const { whole, withhold } = await this.findRun(id);
    // What has joined a run since, such as a new Pod, may be hidden, and must not keep people from stopping it.
    const isExcused = ({ ref, method }: Step): boolean =>
      withhold.hides(ref) && (method !== 'delete' || whole.actor === person?.user);
    await this.entitle(
      whole.steps.filter((step) => !isExcused(step)),
      withhold,
    );
    return seenRun(await withholdingErrors(withhold, this.opened.teardowns.cancel(id, person)), withhold);
  }

  /** Rejects if the run is hidden. The function that it gives follows the run, for as long as it is not. */
  async feedOf(id: string): Promise<(afterSeq: number, follower: Follower) => () => void> {
    const { teardowns } = this.opened;
    const { whole, withhold } = await this.findRun(id);
    if (!this.viewer.person) return (afterSeq, follower) => teardowns.follow(id, afterSeq, follower);
    const events = new SeenEvents(whole, withhold);
    return (afterSeq, { onEvent, onEnd }) => {
      const stopChecking = recheck(
        () => this.findRun(id),
        (found) => events.lookWith(found.withhold),
        onEnd,
      );
      const stopFollowing = teardowns.follow(id, afterSeq, {
        onEvent(event) {
          const seen = events.show(event);
          if (seen) onEvent(seen);
        },
        onEnd,
      });
      return () => {
        stopChecking();
        stopFollowing();
      };
    };
  }

  private showPlan({ whole, withhold }: Found<Plan>): Plan {
    const isAboutServer = ({ code, message }: Blocker): boolean =>
      code === 'forbidden' && textOf(message).startsWith(`${this.opened.source.identity.user} may not `);
    // The server's own rights are nothing to a person.
    const blockers = this.viewer.person
      ? whole.blockers.filter((one) => !isAboutServer(one))
      : whole.blockers;
    return seenPlan({ ...whole, blockers }, withhold);
  }

  private entitle(steps: readonly Step[], withhold: Withholder): Promise<void> {
    return refuseUnlessEntitled(this.opened.source, this.viewer.person, steps, withhold);
  }

  private findPlan(id: string): Promise<Found<Plan>> {
    const absent = new Problem(
      'not-found',
      `This source has no plan "${id}". It may have expired.`,
      'Review the teardown again.',
    );
    return this.find(() => this.opened.teardowns.plans.load(id), absent);
  }

  private findRun(id: string): Promise<Found<Run>> {
    return this.find(
      () => this.opened.teardowns.get(id),
      new Problem('not-found', `This cluster has no run "${id}".`),
    );
  }

  /** Hidden and absent get the same answer. */
  private async find<Value extends Plan | Run>(
    read: () => Promise<Value>,
    absent: Problem,
  ): Promise<Found<Value>> {
    const whole = await read().catch(ignoreNotFound);
    const withhold = await this.eyes.withholder(whole);
    if (!whole || hidesTargets(whole, withhold)) throw absent;
    return { whole, withhold };
  }
}

function ignoreNotFound(error: unknown): undefined {
  if (isProblem(error) && error.code === 'not-found') return undefined;
  throw error;
}
