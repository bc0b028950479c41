import { EventEmitter, once, setMaxListeners } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { Cluster } from '@/lib/cluster/cluster';
import type { KubeObject } from '@/lib/model/kube-object';
import { typeKey } from '@/lib/model/ref';
import { nameRefOf } from '@/lib/sandbox/objects';
import { stackAt, statusOf } from '../estate';
import { KINDS, LONE } from './populate';

export type Api = (path: string, signal?: AbortSignal) => Promise<Response>;

const ON_OVERVIEW = 20;
const STACKS_WATCHED = 10;
const ON_EACH_STACK = 3;
const POLL_MS = 2000;
const LONGEST_WAIT_MS = 30_000;

/**
 * Opens 50 streams, each with the topics and the polling that a page has. Then it keeps changing an object in each
 * view, and gives how much later each change reached each stream than a bare watch, in ms.
 */
export async function delaysBehindWatch(api: Api, cluster: Cluster, signal: AbortSignal): Promise<number[]> {
  const claims = Array.from({ length: STACKS_WATCHED }, (_, index) => stackAt(index * 97 + 1, KINDS).claim);
  const delays = await Promise.all([
    probe(api, cluster, LONE, () => '', ON_OVERVIEW, signal),
    ...claims.map((claim) =>
      probe(api, cluster, claim, (uid) => `lens=ownership&focus=${uid}`, ON_EACH_STACK, signal),
    ),
  ]);
  return delays.flat();
}

async function probe(
  api: Api,
  cluster: Cluster,
  object: KubeObject,
  queryFor: (uid: string) => string,
  viewers: number,
  signal: AbortSignal,
): Promise<number[]> {
  const ref = nameRefOf(object);
  const uid = (await cluster.patch(ref, { status: statusOf(true) })).metadata.uid!;
  const closing = new AbortController();
  const bare = await bareWatch(cluster, object, uid, closing.signal);
  const streams = await Promise.all(
    Array.from({ length: viewers }, () => openStream(api, queryFor(uid), uid, closing.signal)),
  );
  const delays: number[] = [];
  for (let isReady = false; !signal.aborted; isReady = !isReady) {
    await delay(500 + Math.random() * 1000);
    const timeout = { signal: AbortSignal.timeout(LONGEST_WAIT_MS) };
    setMaxListeners(0, timeout.signal);
    const arrivals = [bare, ...streams].map(async (listener) => {
      await once(listener, isReady ? 'ready' : 'not-ready', timeout);
      return performance.now();
    });
    await cluster.patch(ref, { status: statusOf(isReady) });
    const [atWatch, ...atStreams] = await Promise.all(arrivals);
    delays.push(...atStreams.map((time) => time - atWatch!));
  }
  closing.abort();
  return delays;
}

async function bareWatch(cluster: Cluster, object: KubeObject, uid: string, signal: AbortSignal) {
  const states = new EventEmitter();
  const kind = (await cluster.discover()).kinds.find((served) => typeKey(served) === typeKey(object))!;
  const observer = {
    replace: () => states.emit('listed'),
    upsert({ metadata, status }: KubeObject) {
      const isReady = JSON.stringify(status).includes('"Available"');
      if (metadata.uid === uid) states.emit(isReady ? 'ready' : 'not-ready');
    },
    remove: () => undefined,
    fail: () => undefined,
  };
  cluster.follow(kind, observer, { signal });
  await once(states, 'listed');
  return states;
}

/** Emits the states that one node of the view takes. */
async function openStream(api: Api, query: string, uid: string, signal: AbortSignal): Promise<EventEmitter> {
  const states = new EventEmitter();
  const { body } = await api(`events?with=findings&with=runs&${query}`, signal);
  async function read() {
    let unfinished = '';
    for await (const text of body!.pipeThrough(new TextDecoderStream())) {
      const lines = (unfinished + text).split('\n');
      unfinished = lines.pop()!;
      for (const line of lines.filter((one) => one.startsWith('data: ') && one.includes(uid))) {
        const node = JSON.parse(line.slice('data: '.length)).nodes.find(({ id }) => id === uid);
        if (node) states.emit(node.state);
      }
    }
  }
  async function poll() {
    for (await delay(Math.random() * POLL_MS); !signal.aborted; await delay(POLL_MS)) {
      await (await api('source', signal)).text();
    }
  }
  Promise.all([read(), poll()]).catch((error) => signal.aborted || states.emit('error', error));
  return states;
}
