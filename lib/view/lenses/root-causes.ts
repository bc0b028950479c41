import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import type { Finding } from '@/lib/diagnose/finding';
import { textOf } from '@/lib/model/message';
import type { Resource } from '@/lib/model/resource';
import type { ViewNode } from '../view';
import { COSTLY_ITEMS_PER_PAUSE, each, type Work } from '@/lib/model/work';

/** For each object at which a chain of waits ends, the findings that say why it ends there. */
export function* rootCausesOf(
  diagnosis: Diagnosis,
  findings: readonly Finding[],
): Work<Map<Resource, Finding[]>> {
  const causes = new Map<Resource, Finding[]>();
  const heldUp = findings.flatMap((finding) => {
    const affected = new Set(finding.affected.flatMap(({ uid = '' }) => diagnosis.graph.get(uid) ?? []));
    return [...affected].map((resource, index) => ({ resource, finding, affected, isFirst: index === 0 }));
  });
  yield* each(
    heldUp,
    ({ resource, finding, affected, isFirst }) => {
      // The first was judged itself, even if it waits for the others, as in a deadlock.
      if (isFirst || !diagnosis.waitsOf(resource).some(({ on }) => affected.has(on)))
        causes.set(resource, [...(causes.get(resource) ?? []), finding]);
    },
    COSTLY_ITEMS_PER_PAUSE,
  );
  return causes;
}

export function causeNode({ id, code, certainty, cause, summary }: Finding): ViewNode {
  return {
    id: `cause:${id}`,
    type: 'cause',
    kind: 'Root cause',
    name: `${cause.kind}/${cause.name}`,
    state: 'failing',
    note: textOf(summary),
    finding: id,
    cause: { code, certainty },
  };
}
