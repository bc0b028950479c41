import type { RunSummary } from '@/lib/run/run';
import type { RequestError } from '../api/request';
import { useTopic } from '../api/use-topic';

/** The source's runs, the latest first. */
export function useRuns(): { runs?: RunSummary[]; error?: RequestError } {
  const { data, error } = useTopic<{ runs: RunSummary[] }>('runs');
  return { runs: data?.runs.toSorted((a, b) => b.startedAt.localeCompare(a.startedAt)), error };
}
