import type { Kind } from '@/lib/model/kind';
import { groupOf, typeKey } from '@/lib/model/ref';
import type { UnseenUsers } from '@/lib/plan/knowledge';
import { roleOfKind } from '../roles';

/** The kinds that would show who uses a config or a Secret, where they could not be listed. */
export const unseenUsersOf: UnseenUsers = ({ ref, role }, unseen) => {
  // A config can name a Secret of any namespace.
  if (typeKey(ref) === 'Secret') return unseen((kind) => roleOfKind(kind) === 'config');
  if (role !== 'config') return [];
  // Each managed resource that connects with a config leaves a ProviderConfigUsage, so either kind tells.
  const isRecord = (kind: Kind): boolean =>
    roleOfKind(kind) === 'config-usage' && groupOf(kind) === groupOf(ref);
  const isManaged = (kind: Kind): boolean =>
    roleOfKind(kind) === 'managed' && `.${groupOf(kind)}`.endsWith(`.${groupOf(ref)}`);
  const records = unseen(isRecord, ref.namespace);
  return records.length > 0 && unseen(isManaged, ref.namespace).length > 0 ? records : [];
};
