import { gunzipSync } from 'node:zlib';
import * as z from 'zod';
import { isApiError } from '@/lib/cluster/api-error';
import type { Cluster } from '@/lib/cluster/cluster';
import { by } from '@/lib/graph/index-keys';
import { isRecord } from '@/lib/model/kube-object';
import { Problem } from '@/lib/model/problem';
import { label, typeKey, type Ref } from '@/lib/model/ref';
import type { ClusterSource } from '@/lib/source/source';
import { headSchema } from './head';
import { holderOf } from './held-lease';
import { CONFIG_MAP, keyOf, LEASE, nameOf, refTo, type Key } from './keys';
import { MIB, MOST_PARTS, partIn, partName } from './records';

/** Far longer than a Lease lasts, because it is judged by our clock and was written by another. */
const RECENT_MS = 5 * 60_000;
const LARGEST_PLAN_BYTES = 128 * MIB;

const startSchema = z.object({
  plan: z.object({ removes: z.array(z.object({ ref: z.object({ uid: z.string() }) })) }),
});

/**
 * For a process that keeps its runs in a folder, and so shares no store with a team server. It cannot check that
 * server's signatures, and need not: what it reads here can only keep it from starting.
 */
export async function refuseIfTeamServerHas(source: ClusterSource, refs: readonly Ref[]): Promise<void> {
  const { graph, cluster, clock } = source;
  for (const lease of graph.all(by.type(typeKey(LEASE)))) {
    const key = keyOf(lease);
    const isRecent = Math.abs(clock.now() - Date.parse(lease.spec?.renewTime ?? '')) < RECENT_MS;
    if (key?.type !== 'run' || !isRecent) continue;
    const { namespace = '' } = lease.ref;
    const planned = await uidsUnderWay(cluster, namespace, key);
    const shared = refs.find(({ uid = '' }) => planned.has(uid) && graph.get(uid));
    if (!shared) continue;
    throw new Problem(
      'conflict',
      `${label(shared)} is already being torn down by run ${key.id}, which holds the Lease ${lease.ref.name}.`,
      `Follow that run on the team server that keeps its state in ${namespace}, at /runs/${key.id}.`,
    );
  }
}

/** None if the run has no executor, or if we may not read it. */
async function uidsUnderWay(cluster: Cluster, namespace: string, key: Key): Promise<Set<string>> {
  const get = (kind: typeof LEASE, name: string): ReturnType<Cluster['get']> =>
    cluster.get(refTo(kind, namespace, name)).catch((error: unknown) => {
      if (!isApiError(error, 403)) throw error;
      return undefined;
    });
  const lease = await get(LEASE, nameOf(key));
  if (!lease || holderOf(lease) === undefined) return new Set();
  const data = (await get(CONFIG_MAP, nameOf(key)))?.data;
  const head = unlessMalformed(() => headSchema.parse(JSON.parse(isRecord(data) ? String(data.head) : '')));
  if (!head) return new Set();

  // The plan is the journal's first line.
  const digests = head.blocks[0]?.slice(0, MOST_PARTS);
  const parts = digests
    ? await Promise.all(digests.map(async (digest) => partIn(await get(CONFIG_MAP, partName(key, digest)))))
    : [Buffer.from(head.tail, 'base64')];
  const start = unlessMalformed(() => {
    const lines = gunzipSync(Buffer.concat(parts), { maxOutputLength: LARGEST_PLAN_BYTES });
    return startSchema.parse(JSON.parse(lines.subarray(0, lines.indexOf('\n')).toString()));
  });
  return new Set(start?.plan.removes.map(({ ref }) => ref.uid));
}

function unlessMalformed<Value>(parse: () => Value): Value | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}
