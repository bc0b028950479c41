import type { Graph } from '@/lib/graph/graph';
import { endOfUsage, flawOf } from '@/lib/graph/guards';
import { by } from '@/lib/graph/index-keys';
import { msg } from '@/lib/model/message';
import { isTerminating, type Resource } from '@/lib/model/resource';
import type { Warning } from '@/lib/plan/plan';
import type { Reach } from '@/lib/plan/reach';
import { FLAWS } from '../causes/usage-ineffective';

/** Someone meant such a Usage to give an order or a protection, and may still be counting on it. */
export function ineffectiveUsages(graph: Graph, reach: Reach): Warning[] {
  return graph.all(by.role('usage')).flatMap((usage): Warning[] => {
    const flaw = isTerminating(usage) ? undefined : flawOf(graph, usage);
    if (!flaw || !concerns(graph, usage, reach)) return [];
    const { note, repair } = FLAWS[flaw];
    const isHonoured = graph.edgesFrom(usage.ref.uid, 'protects').some(({ to }) => reach.has(to.id));
    const effect = isHonoured
      ? 'Crossplane does not enforce it. This plan honours it all the same'
      : 'it protects nothing';
    return [
      {
        code: 'usage-ineffective',
        message: msg`${usage.ref} ${note}, so ${effect}.`,
        hint: `${repair}, if what it was meant to protect is still needed.`,
        subject: usage.ref,
      },
    ];
  });
}

function concerns(graph: Graph, usage: Resource, reach: Reach): boolean {
  const ids = [usage.ref.uid, endOfUsage(graph, usage, 'of')?.id, endOfUsage(graph, usage, 'by')?.id];
  return ids.some((id) => id !== undefined && reach.has(id));
}
