import { isBuiltIn } from '@/lib/model/kind';
import { msg } from '@/lib/model/message';
import { toolOf } from '../guard-rails';
import type { Tool } from '../knowledge';
import type { Draft } from './draft';
import type { DraftStep } from './draft-step';
import type { Pruning } from './managers';
import { precedes } from './order';
import { preferWait } from './waits';

/** The ecosystems' controllers outlast what they have to finalize, and so do the roles that were shipped with them. */
export function keepToolsRunning(draft: Draft, pruning: Pruning): void {
  const workloadsByTool = new Map<Tool, DraftStep[]>();
  for (const step of draft.steps) {
    const tool = toolOf(draft.graph, step.resource);
    if (tool) workloadsByTool.set(tool, [...(workloadsByTool.get(tool) ?? []), step]);
  }
  for (const [tool, workloads] of workloadsByTool) keepRunning(draft, pruning, tool, workloads);
}

function keepRunning(draft: Draft, pruning: Pruning, tool: Tool, workloads: readonly DraftStep[]): void {
  const shipping = [...pruning].filter(([, pruned]) =>
    workloads.some((workload) => pruned.includes(workload)),
  );
  const shipped = shipping.flatMap(([, pruned]) => pruned.filter(({ ref }) => isBuiltIn(ref)));
  const dependents = draft.steps.filter(({ resource }) => tool.finalizes(resource));
  for (const step of new Set([...workloads, ...shipped])) {
    for (const on of dependents) preferWait(step, { on, reason: 'operated' });
  }
  // Some managers' own cascade takes their controller whatever we do. Others have none once suspended.
  const selfPruning = shipping
    .map(([manager]) => manager)
    .filter(({ resource }) => resource.traits.manager?.prunesRegardless);
  const stranded = dependents.find(
    (step) => selfPruning.includes(step) || workloads.some((workload) => !precedes(step, workload)),
  );
  if (stranded) warnOfStranding(draft, tool, stranded);
}

function warnOfStranding(draft: Draft, { title }: Tool, { ref }: DraftStep): void {
  draft.warnings.push({
    code: 'order-not-kept',
    message: msg`${title} would go before ${ref}, which cannot finish without it.`,
    hint: `Give ${title}'s own objects a keep mark, and tear them down afterwards.`,
    subject: ref,
  });
}
