import type { Graph } from '@/lib/graph/graph';
import { msg } from '@/lib/model/message';
import { outsideNeeds } from '../outside-users';
import type { Warning } from '../plan';
import type { Reach } from '../reach';

export function outsideReferences(graph: Graph, reach: Reach): Warning[] {
  const readers = outsideNeeds(graph, reach)
    .filter(({ inferred }) => inferred)
    .map(({ user, needed, reason }) => ({
      cause: user.ref,
      subject: needed.ref,
      verb: reason === 'refers-to' ? 'seems to refer to' : 'may rely on',
    }));
  const writers = reach
    .edgesTo('writes')
    .filter(({ from }) => !reach.has(from.id))
    .map(({ from, to }) => ({ cause: from.ref, subject: to.ref, verb: 'writes' }));
  return [...readers, ...writers].map(({ cause, subject, verb }) => ({
    code: 'outside-reference',
    message: msg`${cause} ${verb} ${subject}, and is not in this plan.`,
    subject,
    cause,
  }));
}
