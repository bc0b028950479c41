import { statusOf } from '@/lib/source/source-status';
import type { SourceInfo } from '../api-types';
import type { RouteContext } from '../route';
import { redactSnapshotSummary } from '../visibility/redact-snapshots';
import { accountOf } from '../viewer';

export function getSource({ app, viewer, opened }: RouteContext): SourceInfo {
  const { id, type, source, arming, isChangeable } = opened;
  const { mayChange } = viewer;
  return {
    id,
    type,
    isDefault: id === app.sources.get().id,
    cluster: source.identity,
    readOnly: !mayChange || !isChangeable || arming?.isArmed === false,
    mayChange,
    arming,
    account: accountOf(viewer),
    isPartial: opened.isPartial,
    snapshot: redactSnapshotSummary(opened),
    notes: opened.notes,
    frozenAt: isChangeable ? undefined : new Date(source.clock.now()).toISOString(),
    status: statusOf(source),
  };
}
