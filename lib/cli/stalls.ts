import type { Finding } from '@/lib/diagnose/finding';
import type { Step } from '@/lib/plan/plan';
import { begunSteps } from '@/lib/run/begun';
import type { RunStep } from '@/lib/run/run';
import { findingsOf } from '@/lib/server/findings';
import type { OpenSource } from '@/lib/server/opened';

export async function findingsAbout(opened: OpenSource, steps: readonly Step[]): Promise<Finding[]> {
  const begun = begunSteps(opened.source.graph, steps);
  return begun.length === 0 ? [] : findingsOf(opened, begun);
}

/** Gives each finding once, and only for a step that is stuck: a slow deletion is not news. */
export function stallReporter(opened: OpenSource): (steps: readonly RunStep[]) => Promise<Finding[]> {
  const reported = new Set<string>();
  return async (steps) => {
    const findings = await findingsAbout(
      opened,
      steps.filter(({ state }) => state === 'stuck'),
    );
    const fresh = findings.filter(({ id }) => !reported.has(id));
    for (const { id } of fresh) reported.add(id);
    return fresh;
  };
}
