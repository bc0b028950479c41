import type { Graph } from '@/lib/graph/graph';
import { groupBy } from '@/lib/model/group-by';
import { list, msg } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import { outsideNeeds, withoutRepeats } from '../outside-users';
import type { Warning } from '../plan';
import type { Reach } from '../reach';

export function outsideReferences(graph: Graph, reach: Reach): Warning[] {
  const guesses = withoutRepeats(graph, outsideNeeds(graph, reach)).filter(({ inferred }) => inferred);
  const referrers = guesses
    .filter(({ reason }) => reason === 'refers-to')
    .map(({ user, needed }) => warning([user.ref], 'seems to refer to', needed.ref));
  // A class or an operator may have hundreds of users.
  const reliant = [
    ...groupBy(
      guesses.filter(({ reason }) => reason !== 'refers-to'),
      ({ needed }) => needed,
    ),
  ].map(([needed, needs]) =>
    warning(
      needs.map(({ user }) => user.ref),
      'may rely on',
      needed.ref,
    ),
  );
  const writers = reach
    .edgesTo('writes')
    .filter(({ from }) => !reach.has(from.id))
    .map(({ from, to }) => warning([from.ref], 'writes', to.ref));
  return [...referrers, ...reliant, ...writers];
}

function warning(users: readonly Ref[], verb: string, subject: Ref): Warning {
  return {
    code: 'outside-reference',
    message: msg`${list(users)} ${verb} ${subject}, and ${users.length > 1 ? 'are' : 'is'} not in this plan.`,
    subject,
    cause: users[0],
  };
}
