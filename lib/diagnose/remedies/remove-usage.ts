import { ancestorsOf, rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { endOfUsage } from '@/lib/graph/guards';
import { pendingDeleteOf, replayersOf } from '@/lib/graph/pending-delete';
import { msg, type Message } from '@/lib/model/message';
import { nameKey } from '@/lib/model/ref';
import { isPaused, isTerminating, type Resource } from '@/lib/model/resource';
import { isComposing } from '@/lib/model/role';
import type { Remedy } from '../finding';
import { cascadesSafely } from './cascade';
import { kubectl, target } from './commands';
import { removeFinalizer } from './last-resorts';
import { confirmed, instructions, offer, tearDown } from './remedy';

/** Whatever it takes to be rid of this Usage, in the state that it is in. */
export function removeUsage(graph: Graph, usage: Resource, title: Message): Remedy[] {
  if (isTerminating(usage)) return removeFinalizer(graph, [usage], usage.traits.guard?.finalizer ?? '');
  const wording = {
    id: `remove-usage:${nameKey(usage.ref)}`,
    title,
    consequence: consequenceOf(graph, usage),
  };
  const removal = offer(wording, { type: 'delete', propagation: 'Background' }, [usage]);
  const [parent] = ancestorsOf(graph, usage);
  const annotation = parent?.traits.pauseSwitch?.annotation;
  if (!parent || !annotation || !isComposing(parent) || isTerminating(parent) || isPaused(parent))
    return [inOrder(graph, usage, wording) ?? confirmed(removal)];

  const pause = kubectl('annotate', ...target(parent.ref), `${annotation}=true`, '--overwrite');
  const caveat = msg`${parent.ref} would make it again, so take it out of the Composition, or pause that first.`;
  return [
    instructions({ ...wording, consequence: msg`${caveat} ${wording.consequence}` }, [
      pause,
      ...removal.commands,
    ]),
  ];
}

/** A delete that is waiting would land at once and cascade in no order, so it goes into one plan with the Usage. */
function inOrder(
  graph: Graph,
  usage: Resource,
  { id, title }: Pick<Remedy, 'id' | 'title'>,
): Remedy | undefined {
  const used = deletedOnRelease(graph, usage);
  if (!used || cascadesSafely(graph, used)) return undefined;
  const consequence = msg`A delete of ${used.ref} is waiting for this, so that goes too, in order. Nothing is deleted until you have reviewed the plan.`;
  return { ...tearDown({ title, consequence }, [usage.ref, rootOf(graph, used).ref]), id };
}

function deletedOnRelease(graph: Graph, usage: Resource): Resource | undefined {
  const used = graph.get(endOfUsage(graph, usage, 'of')?.id ?? '');
  return used && (pendingDeleteOf(graph, used) ?? replayersOf(graph, used).includes(usage))
    ? used
    : undefined;
}

function consequenceOf(graph: Graph, usage: Resource): Message {
  const of = endOfUsage(graph, usage, 'of');
  if (!of) return 'It protects nothing, so nothing else changes.';
  const used = deletedOnRelease(graph, usage);
  if (!used) return msg`${of.ref} loses this protection, and the next delete of it can go through.`;
  const sender = pendingDeleteOf(graph, used)
    ? 'The delete that is waiting then goes through'
    : 'Crossplane then repeats the refused delete by itself';
  return msg`${sender}: ${of.ref} will be deleted.`;
}
