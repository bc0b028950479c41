import { rootOf } from '@/lib/graph/family';
import { hasRefusedDelete } from '@/lib/model/crossplane';
import { ANNOTATION } from '@/lib/model/marks';
import { label } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import type { Blocker } from '../plan';
import type { BlockerCheck, Scope } from './check';

/** When a Usage with `replayDeletion` goes, Crossplane sends again any delete that it once refused. */
export const pendingDelete: BlockerCheck = (scope) =>
  scope.reach.usages
    .filter(({ spec }) => spec?.replayDeletion)
    .flatMap((usage) => blockerFor(scope, usage) ?? []);

function blockerFor({ graph, reach }: Scope, usage: Resource): Blocker | undefined {
  const end = graph.edgesFrom(usage.ref.uid, 'protects')[0]?.to;
  if (!end || end.presence === 'missing' || reach.has(end.id)) return undefined;
  const common = { code: 'replay', subject: end.ref, cause: usage.ref } as const;
  const used = graph.get(end.id);
  if (!used) {
    const message = `Removing ${label(usage.ref)} replays any refused delete of ${label(end.ref)}, which could not be read.`;
    return { ...common, message, hint: 'Teardown has to be able to read that object.' };
  }
  if (!hasRefusedDelete(used) || isTerminating(used)) return undefined;
  return {
    ...common,
    message: `Removing ${label(usage.ref)} would make Crossplane delete ${label(used.ref)}: a delete of it was once refused, and this Usage replays it.`,
    hint: `To keep it, remove its annotation ${ANNOTATION.deletionAttempt}. To let it go, include it.`,
    include: rootOf(graph, used).ref,
  };
}
