import type { Cluster } from '@/lib/cluster/cluster';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import type { PlanOptions } from '@/lib/plan/plan';
import { withVerdict } from '@/lib/rehearse/verdict';
import type { Rehearser } from '@/lib/run/plans';
import { MemoryStore, type RunStore } from '@/lib/run/store';
import { noWitness, Teardowns, type Collaborators } from '@/lib/run/teardowns';
import { VirtualClock } from '@/lib/sandbox/clocks/virtual-clock';
import { nameRefOf } from '@/lib/sandbox/objects';
import { startSimulation, type SimulationOptions } from '@/lib/sandbox/simulation';
import type { Source } from '@/lib/source/source';
import { WatchedSource } from '@/lib/source/watched-source';

export interface ProcessOptions {
  store?: RunStore;
  storeName?: string;
  /** Stands between the product and the cluster, to inject faults. */
  through?: (cluster: Cluster) => Cluster;
}

/** A rehearsal has a clock of its own. This one has to stand still meanwhile, and not jump to its next timer. */
export function rehearserOn(clock: VirtualClock): Rehearser {
  return (source, plan) => {
    let cancel = () => {};
    const standStill = () => void (cancel = clock.after(0, standStill));
    standStill();
    return withVerdict(source, plan).finally(() => cancel());
  };
}

export const noRehearsal: Rehearser = async (_, plan) => plan;

/** For a test of runs, whose plans need no verdict. */
export function unrehearsed(source: Source, collaborators: Partial<Collaborators> = {}) {
  return new Teardowns(source, {
    store: new MemoryStore(),
    rehearser: noRehearsal,
    witness: noWitness,
    ...collaborators,
  });
}

/** A settled platform on the in-memory cluster, in virtual time. */
export async function inMemory(objects: KubeObject[], options: Partial<SimulationOptions> = {}) {
  const clock = new VirtualClock();
  const simulation = await startSimulation({ clock, ...options });
  const wait = <Value>(promise: Promise<Value>) => clock.runUntil(promise);
  await wait(simulation.apply(objects));

  /** What one Teardown process has: its own connection, graph and runs. */
  async function startProcess({
    store = new MemoryStore(),
    storeName,
    through = (cluster) => cluster,
  }: ProcessOptions = {}) {
    const source = await WatchedSource.open(through(simulation.connect('teardown')), clock);
    await wait(source.synced);
    const teardowns = new Teardowns(source, {
      store,
      rehearser: rehearserOn(clock),
      witness: noWitness,
      storeName,
    });
    const plan = (targets: KubeObject[], planOptions?: PlanOptions) =>
      wait(teardowns.plan(targets.map(nameRefOf), planOptions));
    const start = (id: string, timeoutMs = 300_000) => wait(teardowns.start(id, { timeoutMs }));
    const ended = (id: string) => wait(teardowns.ended(id));
    const tearDown = async (targets: KubeObject[], planOptions?: PlanOptions) =>
      ended(await start((await plan(targets, planOptions)).id));
    return { source, graph: source.graph, store, teardowns, plan, start, ended, tearDown };
  }

  return {
    clock,
    simulation,
    wait,
    startProcess,
    /** A plain delete by someone else. Resolves to whether it was accepted. */
    tryDelete: (manifest: KubeObject, propagation: 'Background' | 'Foreground' = 'Background') =>
      wait(
        simulation.admin.delete(nameRefOf(manifest), propagation).then(
          () => true,
          () => false,
        ),
      ),
    async patch(manifest: KubeObject, patch: Record<string, unknown>) {
      await wait(simulation.admin.patch(nameRefOf(manifest), patch));
      await clock.advance(0);
    },
    uidOf: (manifest: KubeObject) => refOf(simulation.get(manifest)!).uid!,
    pausedObjects: () =>
      simulation
        .objects()
        .filter(({ metadata }) => metadata.annotations?.['crossplane.io/paused'] === 'true'),
  };
}

export type World = Awaited<ReturnType<typeof inMemory>>;

/** The same cluster with some of its methods replaced. */
export function overriding(cluster: Cluster, methods: Partial<Cluster>): Cluster {
  return new Proxy(cluster, {
    get(target, name: keyof Cluster) {
      const own = target[name];
      return methods[name] ?? (typeof own === 'function' ? own.bind(target) : own);
    },
  });
}
