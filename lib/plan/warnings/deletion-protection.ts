import type { Graph } from '@/lib/graph/graph';
import { destroysExternalResource } from '@/lib/model/crossplane';
import { label } from '@/lib/model/ref';
import type { Warning } from '../plan';
import type { Reach } from '../reach';

/** The cloud refuses only after the object is terminating and all that needed it is gone. */
export function deletionProtection(_: Graph, reach: Reach): Warning[] {
  return reach.members
    .filter((member) => member.spec?.deletionProtection !== undefined)
    .filter((member) => member.role === 'managed' && destroysExternalResource(member))
    .map(({ ref, spec }) => ({
      code: 'deletion-protection',
      message: `${label(ref)} has deletion protection on (${spec?.deletionProtection ?? ''}), so the cloud will refuse to delete it.`,
      hint: 'Turn it off and let that sync before you start: a provider sends no updates once an object is being deleted.',
      subject: ref,
    }));
}
