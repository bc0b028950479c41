import type { Clock } from '@/lib/cluster/clock';
import type { Cluster } from '@/lib/cluster/cluster';
import type { KubeObject } from '@/lib/model/kube-object';
import type { Person } from '@/lib/model/person';
import type { RunEvent } from '@/lib/run/events';
import type { RunStore } from '@/lib/run/store';
import { nameRefOf } from '@/lib/sandbox/objects';
import { namespace } from '@/lib/sandbox/platforms/builders';
import { WatchedSource } from '@/lib/source/watched-source';
import { clusterState } from '@/lib/state/cluster-state';
import { LEASE } from '@/lib/state/keys';
import { hold } from '../../browser/support/holds';
import { CONFIG } from '../../support/manifests';
import { inMemory, overriding, unrehearsed } from '../../support/memory';
import { Mortal } from '../../support/mortal';
import { walked } from '../../support/runs';

export const ALICE = { user: 'alice', groups: ['platform'] };
export const BOB = { user: 'bob', groups: [] };
export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
export const STATE_NAMESPACE = namespace('state');

export interface ReplicaOptions {
  /** Instead of the state in the cluster. */
  store?: RunStore;
  storeName?: string;
  supervises?: boolean;
  needsPerson?: boolean;
  secret?: string;
  /** How far its clock is ahead. */
  skewMs?: number;
  /** Stands between the state and the cluster. */
  stateFaults?: (real: Cluster) => Partial<Cluster>;
}

/** A cluster in memory, on which servers come and go. Their state is written as `state`, and the rest as `server`. */
export async function replicated(objects: KubeObject[] = []) {
  const world = await inMemory([CONFIG, STATE_NAMESPACE, ...objects], { kinds: [LEASE] });
  const { simulation, wait } = world;

  async function startReplica(options: ReplicaOptions = {}) {
    const { supervises = true, needsPerson = false, secret = 's'.repeat(32), skewMs = 0 } = options;
    const life = new Mortal(world.clock);
    const clock: Clock = {
      now: () => life.clock.now() + skewMs,
      after: (...args) => life.clock.after(...args),
    };
    const connect = (user: string) => life.cluster(simulation.connect(user));
    const warnings: string[] = [];
    const takeovers: unknown[] = [];

    const forState = connect('state');
    const state = await clusterState(overriding(forState, options.stateFaults?.(forState) ?? {}), {
      namespace: 'state',
      secret,
      retentionMs: 30 * DAY,
      clock,
      warn: (message) => warnings.push(message),
    });
    const source = await WatchedSource.open(
      overriding(connect('server'), { as: ({ user }) => connect(user) }),
      clock,
    );
    await wait(source.synced);
    const teardowns = unrehearsed(source, {
      store: options.store ? life.store(options.store) : state.runs,
      witness: { wrote: () => undefined, tookOver: (takeover) => takeovers.push(takeover) },
      storeName: options.storeName,
    });
    if (supervises)
      teardowns.supervise({ needsPerson, onFailure: (_, error) => warnings.push(String(error)) });

    const plan = (target: KubeObject) => wait(teardowns.plan([nameRefOf(target)]));
    return {
      life,
      store: options.store!,
      state,
      source,
      teardowns,
      warnings,
      takeovers,
      plan,
      begin: async (target: KubeObject, person?: Person) =>
        wait(teardowns.start((await plan(target)).id, { person })),
      statusOf: async (id: string) => (await wait(teardowns.get(id))).status,
      follow(id: string) {
        const stream = { events: [] as RunEvent[], hasEnded: false };
        teardowns.follow(id, 0, {
          onEvent: (event) => stream.events.push(event),
          onEnd: () => (stream.hasEnded = true),
        });
        return stream;
      },
    };
  }

  return {
    ...world,
    startReplica,
    /** The names of the ConfigMaps that hold one record, its head first. */
    objectsOf: (id: string) =>
      simulation
        .objects()
        .filter(({ kind, metadata }) => kind === 'ConfigMap' && metadata.name.includes(id))
        .sort((a, b) => a.metadata.name.length - b.metadata.name.length),
  };
}

/** A replica whose run has paused a claim and its XR, and stands still until `release`. `base` is still to go. */
export async function underWay(options: ReplicaOptions & { person?: Person } = {}) {
  const platform = walked();
  const world = await replicated([platform.top]);
  const letGo = await world.wait(hold(world.simulation, platform.user));
  const first = await world.startReplica(options);
  const id = await first.begin(platform.top, options.person);
  await world.clock.advance(1000);
  async function release() {
    await world.wait(letGo());
    await world.clock.advance(120_000);
  }
  const isBaseUntouched = () => world.simulation.history.startedToGo(platform.base) === undefined;
  return { ...world, ...platform, first, id, release, isBaseUntouched };
}
