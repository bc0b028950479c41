import { ApiError } from '@/lib/cluster/api-error';
import type { Cluster } from '@/lib/cluster/cluster';
import type { KubeObject } from '@/lib/model/kube-object';
import type { PlanOptions } from '@/lib/plan/plan';
import { MemoryStore, type RunStore } from '@/lib/run/store';
import { nameRefOf } from '@/lib/sandbox/objects';
import type { SimulationOptions } from '@/lib/sandbox/simulation';
import { WatchedSource } from '@/lib/source/watched-source';
import { LEASE } from '@/lib/state/keys';
import { hold } from '../../browser/support/holds';
import { CONFIG } from '../../support/manifests';
import { inMemory, overriding, unrehearsed } from '../../support/memory';
import { Mortal } from '../../support/mortal';
import { walked } from '../../support/runs';

type May = (verb: string, kind: string, namespace?: string) => boolean;

export const RIGHTS = {
  everything: () => true,
  'no Leases': (_, kind) => kind !== 'Lease',
  'only delete': (verb, kind) => verb === 'list' || verb === 'get' || (verb === 'delete' && kind !== 'Lease'),
} satisfies Record<string, May>;

interface MachineOptions {
  may?: May;
  skewMs?: number;
  /** How long each of its requests takes, each way. */
  latencyMs?: number;
  store?: { name: string; runs: RunStore };
}

/** A cluster in memory, and machines that each keep their own state. */
export async function machines(objects: KubeObject[], options: Partial<SimulationOptions> = {}) {
  const world = await inMemory([CONFIG, ...objects], {
    ...options,
    kinds: [LEASE, ...(options.kinds ?? [])],
  });
  const { simulation, wait } = world;

  async function startMachine(user: string, machineOptions: MachineOptions = {}) {
    const { may = RIGHTS.everything as May, skewMs = 0, latencyMs = 0, store } = machineOptions;
    const life = new Mortal(world.clock);
    let heldTimers: (() => void)[] | undefined;
    const clock = {
      now: () => life.clock.now() + skewMs,
      after: (ms, callback) =>
        life.clock.after(ms, () => (heldTimers ? heldTimers.push(callback) : callback())),
    };
    const travel = () => latencyMs && new Promise((resolve) => life.clock.after(latencyMs, () => resolve(0)));
    const real = life.cluster(simulation.connect(user));
    const asking = async (verb, { kind }, place, send) => {
      await travel();
      if (!may(verb, kind, place)) throw new ApiError(403, 'Forbidden', `${user} may not ${verb} ${kind}`);
      return send().finally(travel);
    };
    const limited: Partial<Cluster> = {
      can: async ({ verb, type, namespace: place }) => may(verb, type.kind, place),
      get: (ref) => asking('get', ref, ref.namespace, () => real.get(ref)),
      list: (type, place) => asking('list', type, place, () => real.list(type, place)),
      create: (object) => asking('create', object, object.metadata.namespace, () => real.create(object)),
      patch: (ref, patch) => asking('patch', ref, ref.namespace, () => real.patch(ref, patch)),
      delete: (ref, how) => asking('delete', ref, ref.namespace, () => real.delete(ref, how)),
    };
    const source = await wait(WatchedSource.open(overriding(real, limited), clock));
    await wait(source.synced);
    const teardowns = unrehearsed(source, {
      store: store ? life.store(store.runs) : new MemoryStore(),
      storeName: store?.name ?? user,
    });
    const notices: string[] = [];
    const plan = (target: KubeObject, planOptions?: PlanOptions) =>
      wait(teardowns.plan([nameRefOf(target)], planOptions));
    const start = (id: string) => teardowns.start(id, { onNotice: (notice) => notices.push(notice) });
    return {
      life,
      teardowns,
      notices,
      plan,
      start,
      begin: async (target: KubeObject, planOptions?: PlanOptions) =>
        wait(start((await plan(target, planOptions)).id)),
      runOf: (id: string) => wait(teardowns.get(id)),
      /** Returns what thaws it. */
      freeze() {
        heldTimers = [];
        return () => {
          const due = heldTimers!;
          heldTimers = undefined;
          for (const callback of due.toReversed()) callback();
        };
      },
      /** What it has sent, other than to take, renew or remove a lock. */
      acts: () =>
        simulation
          .requests(user)
          .filter(
            ({ ref, patch }) => ref.kind !== 'Lease' && !JSON.stringify(patch ?? '').includes('/lock"'),
          ),
    };
  }

  const locks = () =>
    simulation.objects().filter(({ metadata }) => metadata.annotations?.['kube-teardown/lock']);
  return { ...world, startMachine, locks, hold: (object) => wait(hold(simulation, object)) };
}

/** A stack that has to be paused, and whose teardown stands still until `release`. `base` goes after that. */
export async function heldStack(...others: KubeObject[]) {
  const platform = walked();
  const world = await machines([platform.top, ...others]);
  const letGo = await world.hold(platform.user);
  async function release() {
    await world.wait(letGo());
    await world.clock.advance(120_000);
  }
  return { ...world, ...platform, release };
}
