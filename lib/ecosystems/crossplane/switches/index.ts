import * as z from 'zod';
import { flag, maybe } from '@/lib/model/fields';
import { isRecord, type KubeObject } from '@/lib/model/kube-object';
import type { ExternalResource } from '@/lib/model/traits';
import { FINAL_SNAPSHOTS, finalSnapshotOf } from './final-snapshot';
import { isKeptByProvider } from './keep';
import { PROTECTION_PATH, protectionAt, protectionPathOf } from './protection';

/** Not fields of the object: what its provider's own parameters say of deletion. The parameters are not kept. */
export const switchFields = {
  /** The path of the field that switches the cloud's deletion protection on. */
  deletionProtection: maybe(z.string().regex(PROTECTION_PATH)),
  onDelete: maybe(z.object({ isKept: flag, finalSnapshot: maybe(z.enum(FINAL_SNAPSHOTS)) })),
};

type Switches = Partial<z.output<z.ZodObject<typeof switchFields>>>;

export function switchesOf(object: KubeObject): Switches | undefined {
  const { spec, status } = object;
  if (!isRecord(spec)) return undefined;
  // When a snapshot or a rehearsal parses it again, the parameters are gone and only this is left of them.
  if (isRecord(spec.onDelete)) return undefined;
  if (!(spec.forProvider ?? spec.initProvider ?? (isRecord(status) && status.atProvider))) return undefined;
  const deletionProtection = protectionPathOf(object);
  const onDelete = { isKept: isKeptByProvider(object), finalSnapshot: finalSnapshotOf(object) };
  if ((onDelete.isKept ?? onDelete.finalSnapshot) === undefined)
    return deletionProtection ? { deletionProtection } : undefined;
  return deletionProtection ? { deletionProtection, onDelete } : { onDelete };
}

const UNNAMED_SNAPSHOT: ExternalResource['protection'] = {
  field: 'spec.forProvider.skipFinalSnapshot',
  note: 'asks for a final snapshot but gives it no name',
  toLift: 'Name the snapshot, or set skipFinalSnapshot to true,',
};

export function effectsOf({
  deletionProtection,
  onDelete: { finalSnapshot } = {},
}: Switches): Pick<ExternalResource, 'protection' | 'finalSnapshot'> {
  const refusal = finalSnapshot === 'unnamed' ? UNNAMED_SNAPSHOT : undefined;
  return {
    protection: deletionProtection ? protectionAt(deletionProtection) : refusal,
    finalSnapshot: finalSnapshot && !refusal ? finalSnapshot === 'taken' : undefined,
  };
}
