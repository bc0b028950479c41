import { parentOf } from '@/lib/graph/family';
import { msg } from '@/lib/model/message';
import { isTerminating } from '@/lib/model/resource';
import type { Cause } from '../cause';
import { takeoversBy, takeoversOf, type Takeover } from '../evidence/takeovers';
import type { Remedy } from '../finding';
import { describe } from '../remedies/commands';
import { instructions, tearDown } from '../remedies/remedy';

/** An object has one controller, by UID. An owner made again under its old name is a stranger to its old children. */
export const ownershipConflict: Cause = (resource, diagnosis) => {
  // The finding is about the new owner, unless the question leaves that out.
  const isLeftOut = ({ newOwner }: Takeover): boolean =>
    diagnosis.targets !== undefined && !diagnosis.awaited.has(newOwner);
  const asLeftover = diagnosis.deletions.isDue(resource)
    ? takeoversOf(resource, diagnosis).filter(isLeftOut)
    : [];
  // A definition that waits for its objects is held by whatever holds those, and hurrying it would destroy them.
  const isWaitingDefinition = ({ leftover }: Takeover): boolean =>
    leftover.role === 'crd' && isTerminating(leftover) && diagnosis.openWaitsOf(leftover).length > 0;
  return [...takeoversBy(resource, diagnosis), ...asLeftover]
    .filter((takeover) => !isWaitingDefinition(takeover))
    .filter(({ leftover }) => diagnosis.timing.hasStalled(leftover.metadata.deletionTimestamp))
    .map((takeover) => {
      const { newOwner, leftover, message } = takeover;
      const controller = parentOf(diagnosis.graph, leftover);
      const isShared = controller?.presence === 'present';
      const owner = controller ? msg`${isShared ? '' : 'an earlier '}${controller.ref}` : 'another owner';
      const note = msg`still belongs to ${owner}`;
      return {
        code: 'ownership-conflict',
        certainty: message ? 'certain' : 'likely',
        cause: leftover.ref,
        summary: msg`${newOwner.ref} cannot take over ${leftover.ref}, which ${note}.`,
        proof: [
          ...(resource === newOwner ? [{ ref: newOwner.ref, note: 'needs an object of this name' }] : []),
          { ref: leftover.ref, note },
        ],
        message,
        reporter: newOwner.ref,
        remedies: () => [isShared ? rename(takeover) : clearAway(takeover)],
      };
    });
};

function rename({ leftover }: Takeover): Remedy {
  const wording = {
    id: 'rename',
    title: 'Give each owner an object with a name of its own',
    consequence:
      'Two live owners want the same name. Deleting the object would only hand it to whichever is quicker.',
  };
  return instructions(wording, [describe(leftover.ref)]);
}

function clearAway({ newOwner, leftover }: Takeover): Remedy {
  const title = isTerminating(leftover) ? 'Finish tearing down the leftover' : 'Tear down the leftover';
  const consequence = msg`${newOwner.ref} then makes its own. Nothing is deleted until you have reviewed the plan.`;
  return tearDown({ title, consequence }, [leftover.ref]);
}
