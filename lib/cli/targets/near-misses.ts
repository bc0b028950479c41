import { aliasesOfType } from '@/lib/graph/aliases';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { Problem } from '@/lib/model/problem';
import { label, nameKey, typeKey, type Ref } from '@/lib/model/ref';
import { listOf } from '@/lib/model/wording';
import { leftoversOf } from '@/lib/plan/targets';

/**
 * An absent target counts as done, so that a retry succeeds. That must not hide a slip: a live object with the name
 * in another letter case, or in another namespace when none was given. Nor is that object ever taken in its place.
 */
export function assertNoNearMiss(graph: Graph, target: Ref, isNamespaceGiven: boolean): void {
  if (graph.find(target)) return;
  const ofKind = [...graph.all(by.type(typeKey(target))), ...aliasesOfType(graph, target)].map(
    ({ ref }) => ref,
  );
  const near = ofKind
    .filter(({ name }) => name.toLowerCase() === target.name.toLowerCase())
    .filter(
      ({ namespace }) => !isNamespaceGiven || namespace === undefined || namespace === target.namespace,
    );
  if (near.length === 0 || near.some((ref) => nameKey(ref) === nameKey(target))) return;
  // What it left behind shows that the target was meant as it is written.
  if (leftoversOf(graph, target).length > 0) return;
  const hint = near.some(({ name }) => name === target.name)
    ? `Give the namespace with -n. With -n ${target.namespace ?? ''}, the target counts as already gone.`
    : 'Names are case-sensitive. If you mean that object, write its name exactly.';
  throw new Problem(
    'not-found',
    `${label(target)} does not exist, but ${listOf(near.map(label))} ${near.length === 1 ? 'does' : 'do'}.`,
    hint,
  );
}
