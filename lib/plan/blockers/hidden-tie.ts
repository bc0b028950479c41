import { tiedToHidden } from '@/lib/graph/hidden-ties';
import { msg } from '@/lib/model/message';
import type { BlockerCheck } from '../check';

/** What a snapshot's taker could not see is not in it, and blocks there as it did in the cluster. */
export const hiddenTie: BlockerCheck = ({ graph, reach }) =>
  [...tiedToHidden(graph)]
    .flatMap((uid) => reach.get(uid) ?? [])
    .map(({ ref }) => ({
      code: 'unread',
      message: msg`Something that was hidden from whoever took this snapshot needs ${ref}, makes it, or would go with it.`,
      hint: 'Ask someone who may see more for a snapshot.',
      subject: ref,
    }));
