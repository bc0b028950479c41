import { FINALIZER } from '@/lib/model/marks';
import { about, msg } from '@/lib/model/message';
import { nameKey } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { count } from '@/lib/model/wording';
import type { Cause, Verdict } from '../cause';
import { loopFrom, type Cycle } from '../cycles';
import type { Diagnosis } from '../diagnosis';
import type { Remedy } from '../finding';
import { describe } from '../remedies/commands';
import { removeFinalizer } from '../remedies/last-resorts';
import { confirmed, instructions, offer } from '../remedies/remedy';
import { removeUsage } from '../remedies/remove-usage';
import type { Wait } from '../waits/wait';

const verdicts = new WeakMap<Cycle, Verdict[]>();

/** Every object of a cycle gets the same verdict, worked out once. */
export const deadlock: Cause = (resource, diagnosis) => {
  const cycle = diagnosis.cycleOf(resource);
  if (!cycle) return [];
  const verdict = verdicts.get(cycle) ?? judge(cycle, diagnosis);
  verdicts.set(cycle, verdict);
  return verdict;
};

function judge(cycle: Cycle, diagnosis: Diagnosis): Verdict[] {
  const [breaker] = [...cycle].sort(
    (a, b) => ease(b) - ease(a) || nameKey(a.ref).localeCompare(nameKey(b.ref)),
  );
  const statedWaits = (waiter: Resource): Wait[] =>
    diagnosis.waitsOf(waiter).filter(({ on, isGuess }) => !isGuess && cycle.has(on));
  const loop = breaker ? loopFrom(breaker, statedWaits) : [];
  const [first] = loop;
  if (!breaker || !first) return [];

  const between = loop.slice(2).map(({ waiter }) => waiter.ref);
  const through =
    between.length > 0 ? msg`, through ${about(between, count(between.length, 'other object'))},` : '';
  return [
    {
      code: 'deadlock',
      certainty: 'certain',
      cause: breaker.ref,
      summary: msg`${breaker.ref} waits for ${first.on.ref}, which${through} waits for it in turn, so neither can ever go.`,
      proof: [
        ...loop.map(({ waiter, note }) => ({ ref: waiter.ref, note })),
        { ref: breaker.ref, note: 'completes the cycle' },
      ],
      remedies: () => remediesFor(first, loop, diagnosis),
    },
  ];
}

/** A Usage is the least to lose, and one that is already being deleted is less still. */
function ease(resource: Resource): number {
  return (resource.role === 'usage' ? 2 : 0) + (isTerminating(resource) ? 1 : 0);
}

function remediesFor({ waiter: breaker, finalizer }: Wait, loop: Wait[], { graph }: Diagnosis): Remedy[] {
  const inForeground = loop.find((wait) => wait.finalizer === FINALIZER.foreground)?.waiter;
  const release =
    breaker.role === 'usage'
      ? removeUsage(graph, breaker, 'Remove the Usage that completes the cycle')
      : removeFinalizer(graph, [breaker], finalizer ?? '');
  if (inForeground) return [stopWaiting(inForeground), ...release];
  return release[0]?.type === 'repair' ? release : [chooseOrder(loop), ...release];
}

function stopWaiting(owner: Resource): Remedy {
  const wording = {
    id: 'delete-in-background',
    title: msg`Delete ${owner.ref} again, in the background`,
    consequence:
      'It stops waiting for its dependents, which are still deleted. A Usage by it is released, even if some of them have not finished.',
  };
  return confirmed(offer(wording, { type: 'delete', propagation: 'Background' }, [owner]));
}

function chooseOrder(loop: Wait[]): Remedy {
  const wording = {
    id: 'choose-order',
    title: 'Check which of them can safely go first',
    consequence:
      'This changes nothing. One of these objects has to go first, so choose the one that the others do not really need.',
  };
  return instructions(
    wording,
    loop.map(({ waiter }) => describe(waiter.ref)),
  );
}
