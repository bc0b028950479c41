import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { msg } from '@/lib/model/message';
import { finalizersOf, isPaused, type Resource } from '@/lib/model/resource';
import type { Pause } from '@/lib/model/traits';
import type { BlockerCheck } from '@/lib/plan/check';
import type { KeptValues } from './kept-values';
import { subjectOf } from './read-values';
import type { RuleSet } from './rule-set';
import type { Condition, PausedWith } from './schema';

/** A pause, and the object that has its switch. */
export interface PauseOn extends Pause {
  holder: Resource;
}

export function pauseBy(condition: Condition): Pause {
  const subject = subjectOf(condition);
  return {
    note: `is paused by its ${subject}`,
    toLift: `${condition.field ? 'change' : 'remove'} its ${subject}`,
  };
}

/** The object's own switches come first. Of the others, the first that is set decides. */
export function pauseOn(
  graph: Graph,
  resource: Resource,
  rules: RuleSet,
  values: KeptValues,
): PauseOn | undefined {
  const own = rules.for(resource).flatMap(({ paused = [] }) => paused);
  const pause = own.find((condition) => values.outcome(resource, condition));
  if (pause) return { ...pauseBy(pause), holder: resource };
  if (own.some((condition) => values.outcome(resource, condition) === false)) return undefined;
  for (const other of rules.for(resource).flatMap(({ pausedWith = [] }) => pausedWith)) {
    for (const holder of holdersOf(graph, resource, other)) {
      const isOn = values.outcome(holder, other.when);
      if (isOn !== undefined) return isOn ? { ...pauseBy(other.when), holder } : undefined;
    }
  }
  return undefined;
}

function holdersOf(graph: Graph, { ref, metadata }: Resource, { kind, nameLabel }: PausedWith): Resource[] {
  return graph
    .all(by.type(kind))
    .filter((holder) => (holder.ref.namespace ?? ref.namespace) === ref.namespace)
    .filter((holder) => !nameLabel || holder.ref.name === metadata.labels?.[nameLabel]);
}

/** An object that is in the plan and paused itself has a blocker already, which stands for those that it pauses. */
export function pausedByOthers(rules: RuleSet, values: KeptValues): BlockerCheck {
  return ({ graph, reach }) => {
    const pauses = reach.members
      .filter(
        (member) => finalizersOf(member).length > 0 && rules.for(member).some(({ pausedWith }) => pausedWith),
      )
      .flatMap((member) => {
        const pause = pauseOn(graph, member, rules, values);
        return pause ? [{ ...pause, ref: member.ref }] : [];
      })
      .filter(({ holder }) => !(isPaused(holder) && reach.has(holder.ref.uid)));
    return pauses.map(({ ref, holder, note, toLift }) => ({
      code: 'paused',
      message: msg`${holder.ref} ${note}, so ${ref} would not finish deleting.`,
      hint: `Find out why, then ${toLift}.`,
      subject: ref,
      cause: holder.ref,
    }));
  };
}
