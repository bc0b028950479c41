import { stringifyWithParts } from '@/lib/model/message-schema';
import { gathered, type Work } from '@/lib/model/work';
import type { Plan } from '@/lib/plan/plan';
import type { RunEvent } from './events';

/** JSON for storage, written with pauses, since a plan can have tens of thousands of steps. */

export function* jsonOfPlan({ removes, ...rest }: Plan): Work<string> {
  const steps = yield* gathered(removes, stringifyWithParts);
  return withField(stringifyWithParts(rest), 'removes', `[${steps.join()}]`);
}

export function* jsonOfEvent(event: RunEvent): Work<string> {
  if (event.type !== 'started') return stringifyWithParts(event);
  const { plan, ...rest } = event;
  return withField(stringifyWithParts(rest), 'plan', yield* jsonOfPlan(plan));
}

/** The object must have another field already. */
function withField(object: string, name: string, value: string): string {
  return `${object.slice(0, -1)},"${name}":${value}}`;
}
