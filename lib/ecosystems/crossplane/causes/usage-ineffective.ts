import type { Cause } from '@/lib/diagnose/cause';
import { PATIENCE } from '@/lib/diagnose/evidence/timing';
import { kubectl, target } from '@/lib/diagnose/remedies/commands';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { removeUsage } from '@/lib/diagnose/remedies/remove-usage';
import { flawOf, type UsageFlaw } from '@/lib/graph/guards';
import { msg } from '@/lib/model/message';

export const FLAWS: Record<UsageFlaw, { note: string; repair: string }> = {
  'unresolved-of': {
    note: 'has a selector for what it protects that has matched nothing',
    repair: 'Correct spec.of, or label the object that it should match',
  },
  'unresolved-by': {
    note: 'has a selector for its user that has matched nothing',
    repair: 'Correct spec.by, or label the object that it should match',
  },
  'namespaced-usage': {
    note: 'is namespaced but names a cluster-scoped object',
    repair: 'Replace it with a ClusterUsage',
  },
  'cluster-usage': {
    note: 'is cluster-scoped but names a namespaced kind',
    repair: "Replace it with a Usage in that object's namespace",
  },
};

/** Nothing waits for such a Usage. It is reported because the order that it promises will not be kept. */
export const usageIneffective: Cause = (usage, { graph, deletions, reports, timing }) => {
  const flaw = usage.role === 'usage' && !deletions.isGoing(usage) ? flawOf(graph, usage) : undefined;
  if (!flaw) return [];
  const isUnresolved = flaw.startsWith('unresolved');
  const created = usage.metadata.creationTimestamp;
  // The selectors of a manifest that was never applied have had no chance.
  if (isUnresolved && (!created || !timing.hasStalled(created, PATIENCE.selector))) return [];

  const { note, repair } = FLAWS[flaw];
  const wording = {
    id: 'correct',
    title: repair,
    consequence: 'The Usage then takes effect. Nothing is deleted.',
  };
  return [
    {
      code: 'usage-ineffective',
      certainty: isUnresolved ? 'certain' : 'likely',
      cause: usage.ref,
      summary: msg`${usage.ref} ${note}, so it protects nothing.`,
      proof: [{ ref: usage.ref, note }],
      message: reports.complaintsAbout(usage)[0]?.message,
      remedies: () => [
        instructions(wording, [kubectl('get', ...target(usage.ref), '-o', 'yaml')]),
        ...removeUsage(graph, usage, 'Remove the Usage, if it is not needed'),
      ],
    },
  ];
};
