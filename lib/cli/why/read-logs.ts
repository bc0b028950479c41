import * as z from 'zod';
import { isApiError } from '@/lib/cluster/api-error';
import type { Cluster, LogRequest } from '@/lib/cluster/cluster';
import { troubleIn, type PodLog } from '@/lib/cluster/dump/pod-logs';
import type { WantedLog } from '@/lib/diagnose/logs-wanted';
import { messageOf } from '@/lib/model/problem';
import { label } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { listOf } from '@/lib/model/wording';

export const LOG_LIMITS = {
  controllers: 5,
  /** Of one controller. */
  pods: 3,
  /** Of one Pod. A volume driver has as many. */
  containers: 8,
  /** Of one container. */
  lines: 10_000,
  bytes: 8 * 1024 * 1024,
  /** For all logs together. */
  timeoutMs: 10_000,
};

export interface ReadLogs {
  /** By the UID of each object that they were read for. */
  logs: Map<string, PodLog[]>;
  /** Sentences that name what was not read. */
  caveats: string[];
}

type Reader = Required<Pick<Cluster, 'get' | 'log'>>;
type Container = Pick<LogRequest, 'container' | 'previous'>;

/** What one Pod gave, and why it did not give more. */
interface Outcome {
  logs: PodLog[];
  gaps: string[];
}

/** Never fails: whatever could not be read is in a caveat. */
export async function readLogs(
  cluster: Reader,
  wanted: readonly WantedLog[],
  limits = LOG_LIMITS,
): Promise<ReadLogs> {
  const deadline = performance.now() + limits.timeoutMs;
  const read = await Promise.all(
    wanted.slice(0, limits.controllers).map(async (one) => {
      const { logs, gaps } = await readController(one, { cluster, limits, deadline });
      const caveat = `Teardown could not read ${logs.length > 0 ? 'all of ' : ''}the log of ${label(one.workload.ref)}, so a cause there is not seen: ${[...new Set(gaps)].join('; ')}.`;
      // Only a whole log can show that a controller has nothing to say.
      const marked = logs.map((log) => ({ ...log, isPartial: gaps.length > 0 }));
      return { objects: one.objects, logs: marked, caveats: gaps.length > 0 ? [caveat] : [] };
    }),
  );
  const logs = new Map<string, PodLog[]>();
  for (const one of read)
    for (const { ref } of one.objects) logs.set(ref.uid, [...(logs.get(ref.uid) ?? []), ...one.logs]);
  const others = wanted.slice(limits.controllers).map(({ workload }) => label(workload.ref));
  const skipped = `Teardown reads the logs of at most ${limits.controllers} controllers, and left out ${listOf(others)}. Name an object to have its controller's log read.`;
  return { logs, caveats: [...read.flatMap((one) => one.caveats), ...(others.length > 0 ? [skipped] : [])] };
}

interface Reading {
  cluster: Reader;
  limits: typeof LOG_LIMITS;
  deadline: number;
}

async function readController({ objects, pods, active }: WantedLog, reading: Reading): Promise<Outcome> {
  const [since = ''] = objects.flatMap(({ metadata }) => metadata.deletionTimestamp ?? []).sort();
  const chosen = pods.slice(0, reading.limits.pods);
  const outcomes = await Promise.all(chosen.map((pod) => readPod(pod, since, reading)));
  return {
    logs: outcomes.flatMap(({ logs }) => logs),
    gaps: [
      ...(pods.length === 0 ? ['no running Pod of it is seen'] : []),
      ...(active > chosen.length ? [`only ${chosen.length} of its ${pods.length} Pods were asked`] : []),
      ...outcomes.slice(0, active).flatMap(({ gaps }) => gaps),
    ],
  };
}

async function readPod(
  { ref }: Resource,
  since: string,
  { cluster, limits: { lines, bytes, containers }, deadline }: Reading,
): Promise<Outcome> {
  const outcome: Outcome = { logs: [], gaps: [] };
  const noteFailure = (error: unknown): undefined => {
    outcome.gaps.push(performance.now() >= deadline - 1 ? 'it did not come in time' : reasonOf(error));
  };
  // The graph keeps nothing of a container that runs, not even that it has crashed before.
  const pod = await before(deadline, cluster.get(ref)).catch(noteFailure);
  const statuses = statusSchema.safeParse(pod?.status).data?.containerStatuses ?? [];
  if (statuses.length === 0 && outcome.gaps.length === 0) outcome.gaps.push(`${label(ref)} no longer runs`);
  if (statuses.length > containers) outcome.gaps.push(`only ${containers} containers were asked`);
  for (const one of statuses.slice(0, containers).flatMap((status) => runsOf(status, since))) {
    const timeoutMs = deadline - performance.now();
    const text = await cluster.log(ref, { ...one, since, lines, bytes, timeoutMs }).catch(noteFailure);
    if (text === undefined) continue;
    outcome.logs.push({
      path: `${ref.namespace}/${ref.name}/${one.container}.log`,
      entries: troubleIn(text),
    });
    if (Buffer.byteLength(text) >= bytes) outcome.gaps.push('it is too large');
    else if (text.split('\n').length > lines) outcome.gaps.push(`only its last ${lines} lines were read`);
  }
  return outcome;
}

const containerStatusSchema = z.object({
  name: z.string(),
  state: z.object({ waiting: z.unknown().optional() }).optional(),
  lastState: z.object({ terminated: z.object({ finishedAt: z.string().nullish() }).optional() }).optional(),
});
const statusSchema = z.object({ containerStatuses: z.array(containerStatusSchema) });

/** The run that has ended since the deletion, and the present one. */
function runsOf(
  { name, state, lastState }: z.infer<typeof containerStatusSchema>,
  since: string,
): Container[] {
  const ended = lastState?.terminated;
  const hasCrashed = ended && !(Date.parse(ended.finishedAt ?? '') < Date.parse(since));
  return [
    ...(hasCrashed ? [{ container: name, previous: true }] : []),
    ...(state?.waiting ? [] : [{ container: name, previous: false }]),
  ];
}

function before<Result>(deadline: number, work: Promise<Result>): Promise<Result> {
  const signal = AbortSignal.timeout(Math.max(0, Math.ceil(deadline - performance.now())));
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(new Error('it did not come in time')));
    work.then(resolve, reject);
  });
}

function reasonOf(error: unknown): string {
  if (isApiError(error, 403)) return 'that takes the right to get pods and pods/log in its namespace';
  // The API server's words have the whole query in them.
  const words = messageOf(error).replace(/^Get "[^"]*": /, '');
  const isOfKubelet = isApiError(error) && error.status >= 500;
  return `${isOfKubelet ? 'its kubelet does not serve it' : 'the request failed'} (${words.replace(/\.$/, '')})`;
}
