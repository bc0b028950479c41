import { label } from '@/lib/model/ref';
import { listOf } from '@/lib/model/wording';
import { describeTargets } from '@/lib/run/activity/describe';
import type { Run, Unpausing } from '@/lib/run/run';
import { color, safe } from '../terminal';

const MOST_NAMES = 12;

export function formatCancelPreview(run: Run, unpauses: readonly Unpausing[]): string {
  const { id, status, cluster } = run;
  const state = status === 'running' ? 'is going on in another process' : `is ${status}`;
  return [
    safe(`Run ${id}, of ${describeTargets(run)} on ${cluster.name}, ${state}.`),
    'After a cancel no more deletes are sent. What was destroyed is not restored, and a deletion that has begun goes on.',
    '',
    ...(unpauses.length === 0
      ? ['It holds no pause or suspension of its own, so cancelling makes nothing come back.']
      : [
          color.bold('Will be unpaused'),
          ...unpauses.map((one) => `  ${safe(`${label(one.ref)} ${sequelOf(one)}.`)}`),
        ]),
  ].join('\n');
}

function sequelOf({ recreates, releases = [] }: Unpausing): string {
  if (releases.length > 0)
    return `is already deleted, so these go at once, in no order: ${listOf(releases.map(label), MOST_NAMES)}`;
  return recreates.length > 0 ? `recreates ${listOf(recreates.map(label), MOST_NAMES)}` : 'recreates nothing';
}
