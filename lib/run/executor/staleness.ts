import type { KindEntry } from '@/lib/graph/catalog';
import type { Graph } from '@/lib/graph/graph';
import { qualifiedPlural, type Kind } from '@/lib/model/kind';
import { typeKey } from '@/lib/model/ref';
import { listOf } from '@/lib/model/wording';
import { isOver, type Run } from '../run';

/**
 * The kinds whose changes are being missed. An object of any kind can come to need or belong to a planned one.
 * Only a kind that the cluster has stopped serving is not waited for, unless the run turns on it: the run may
 * itself have removed its server, and a plan would only warn of it.
 */
export function staleKindsOf({ catalog, ecosystems }: Graph, { steps }: Run): KindEntry[] {
  const stale = catalog.entries().filter(({ state, kind }) => state === 'stale' && typeKey(kind) !== 'Event');
  if (stale.length === 0) return [];
  const planned = new Set(steps.filter((step) => !isOver(step)).map(({ ref }) => typeKey(ref)));
  const decides = (kind: Kind): boolean =>
    planned.has(typeKey(kind)) ||
    ecosystems.roleOfKind(kind) === 'usage' ||
    (planned.has('Namespace') && kind.namespaced);
  return stale.filter(({ kind, isUnserved }) => !isUnserved || decides(kind));
}

/** Why a run stands still. It names kinds only if they are few, so that it stays the same through an outage. */
export function stalenessOf(stale: readonly KindEntry[]): string | undefined {
  const [first] = stale;
  if (!first) return undefined;
  const where =
    stale.length > 3 ? 'in the cluster' : `to ${listOf(stale.map(({ kind }) => qualifiedPlural(kind)))}`;
  return `Changes ${where} are not reaching Teardown, so nothing is sent until they do. ${first.reason ?? ''}`.trim();
}
