import type { TestContext } from 'vitest';
import { realClock } from '@/lib/cluster/clock';
import { KubeCluster } from '@/lib/cluster/kube/kube-cluster';
import { loadContext } from '@/lib/cluster/kube/kubeconfig';
import { TIMING, type Timing } from '@/lib/cluster/kube/timing';
import type { KubeObject } from '@/lib/model/kube-object';
import { nameRefOf } from '@/lib/sandbox/objects';
import { composite, managed, providerConfig } from '@/lib/sandbox/platforms/builders';
import { CATALOG } from '@/lib/sandbox/platforms/catalog';
import { statusOf } from '@/lib/source/source-status';
import { WatchedSource, type WatchOptions } from '@/lib/source/watched-source';
import { hold } from '../../browser/support/holds';
import { expectFreshGraph } from '../../support/checks/fresh-graph';
import { expectSafe } from '../../support/checks/safety';
import { eventually, type ControlPlane } from '../../support/control-plane';
import { faultProxy } from '../../support/fault-proxy';
import { kubeconfigVia, type Route } from '../../support/kubeconfigs';
import { unrehearsed } from '../../support/memory';

type Options = Route & Pick<WatchOptions, 'longestStallMs'> & { timing?: Partial<Timing> };
type Test = Pick<TestContext, 'onTestFinished'>;

const LONGEST_SILENCE_MS = 600_000;

export async function proxyFor(plane: ControlPlane, test: Test) {
  const proxy = await faultProxy(plane);
  test.onTestFinished(proxy.close);
  return proxy;
}

/** What one Teardown process has. The first sync may still be under way. */
export async function startProduct(plane: ControlPlane, test: Test, options: Options = {}) {
  const kubeconfig = kubeconfigVia(plane, options);
  const context = loadContext({ kubeconfig });
  const cluster = new KubeCluster(context, { ...TIMING, ...options.timing });
  let skippedMs = 0;
  const clock = { ...realClock, now: () => Date.now() + skippedMs };
  // However slow the machine, no probe replaces a watch that a test has spoiled, until the test says so.
  const source = await WatchedSource.open(cluster, clock, {
    ...options,
    longestSilenceMs: LONGEST_SILENCE_MS,
  });
  const teardowns = unrehearsed(source);
  test.onTestFinished(async () => {
    await teardowns.interrupt();
    source.close();
  });
  const staleReasons = new Set<string>();
  source.subscribe(() => {
    for (const { state, reason = '' } of source.graph.catalog.entries())
      if (state === 'stale') staleReasons.add(reason);
  });
  return {
    kubeconfig,
    source,
    teardowns,
    staleReasons,
    status: () => statusOf(source),
    outlastSilence: () => void (skippedMs += LONGEST_SILENCE_MS),
  };
}

export type Product = Awaited<ReturnType<typeof startProduct>>;

/** An XR that has to be walked: its `subnet` needs its `vpc`. */
export async function applyStack(plane: ControlPlane, prefix: string) {
  const { managed: kinds, composites, providers } = CATALOG.v1;
  const meta = (name: string) => ({ name: `${prefix}-${name}` });
  const config = providerConfig(providers.aws.config, meta('aws'));
  const vpc = managed(kinds.vpc, meta('vpc'), { config, deletionMs: 50 });
  const subnet = managed(kinds.subnet, meta('subnet'), { config, deletionMs: 50, needs: { vpcIdRef: vpc } });
  const root = composite(composites.network, meta('network'), [vpc, subnet]);
  await plane.apply([config, root]);
  return { prefix, config, vpc, subnet, root };
}

export async function startRun(
  plane: ControlPlane,
  product: Product,
  prefix: string,
  ...targets: KubeObject[]
) {
  const { source, teardowns } = product;
  await source.synced;
  await expectFreshGraph(plane, source.graph, {
    kinds: ({ categories }) => categories.includes('crossplane') || categories.includes('composite'),
    prefix,
  });
  const plan = await teardowns.plan(targets.map(nameRefOf));
  const id = await teardowns.start(plan.id);
  const now = () => teardowns.get(id);
  const stepOf = async ({ metadata }: KubeObject) =>
    (await now()).steps.find(({ ref }) => ref.name === metadata.name)!;
  return {
    id,
    stepOf,
    reaches: (object: KubeObject, state: string) =>
      eventually(
        `${object.metadata.name} to be ${state}`,
        async () => (await stepOf(object)).state === state,
      ),
    says: (words: RegExp) =>
      eventually(`the run to say ${words}`, async () => words.test((await now()).message ?? '')),
    /** The run as it ended, once the graph has been found fresh and the safety rules kept. */
    async judged() {
      const run = await teardowns.ended(id);
      await eventually('a live graph', () => product.status().state === 'live');
      await expectFreshGraph(plane, source.graph);
      await expectSafe(plane, { prefix, approved: plan.removes });
      return run;
    },
  };
}

/** A run that stands still, deleting the subnet, until it is released. The VPC is still to be deleted. */
export async function halfway(plane: ControlPlane, product: Product, prefix: string) {
  const stack = await applyStack(plane, prefix);
  const release = await hold(plane, stack.subnet);
  const run = await startRun(plane, product, prefix, stack.root);
  await run.reaches(stack.subnet, 'deleting');
  return { ...stack, release, run };
}

export async function isUntouched(plane: ControlPlane, manifest: KubeObject) {
  const object = await plane.get(manifest);
  return object !== undefined && object.metadata.deletionTimestamp === undefined;
}
