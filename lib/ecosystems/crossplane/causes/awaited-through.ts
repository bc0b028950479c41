import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { flawOf } from '@/lib/graph/guards';
import { objectsFrom } from '@/lib/graph/neighbours';
import { isTerminating, type Resource } from '@/lib/model/resource';

/** The object that this Usage keeps from being deleted, if anyone is waiting for that. */
export function awaitedThrough(usage: Resource, { graph, awaited }: Diagnosis): Resource | undefined {
  if (usage.role !== 'usage') return undefined;
  const used = objectsFrom(graph, usage, 'protects')[0];
  return used && awaited.has(used) && !isTerminating(used) && !flawOf(graph, usage) ? used : undefined;
}
