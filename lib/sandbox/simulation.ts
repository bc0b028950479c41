import type { Clock } from '@/lib/cluster/clock';
import type { Cluster } from '@/lib/cluster/cluster';
import type { Kind } from '@/lib/model/kind';
import type { KubeObject } from '@/lib/model/kube-object';
import type { Ref } from '@/lib/model/ref';
import { ScopedClock } from './clocks/scoped-clock';
import { Cloud } from './cloud';
import { isReferredTo, withUsableShape, kindsOf, originalOf, type Copy } from './copy/copy';
import { inferCloudTraits, inferSwitches } from './copy/inference';
import { lossFor, releaseUnknownFinalizers } from './copy/unknown-finalizers';
import { Crossplane, type CrossplaneOptions } from './crossplane';
import { FINALIZER } from './crossplane/names';
import { GitOps } from './gitops';
import { isFinalizedByTool, toolFor } from './gitops/tools';
import { History, type Subject } from './history';
import { ApiServer } from './memory/api-server';
import { BatchedChanges } from './memory/batched-changes';
import { startCrdFinalizer } from './memory/controllers/crd-finalizer';
import { startGarbageCollector } from './memory/controllers/garbage-collector';
import type { Tools } from './memory/controllers/loop';
import { startNamespaceController } from './memory/controllers/namespace-controller';
import { startVolumeController } from './memory/controllers/volume-controller';
import { MemoryCluster, type LoggedRequest } from './memory/memory-cluster';
import { finalizersOf, hasFinalizer, isTerminating, nameRefOf, uidOf } from './objects';
import { startOperators } from './operators/installed';
import { applyPlatform } from './platforms/apply';
import { namespace } from './platforms/builders';
import { PLATFORM_KINDS } from './platforms/catalog';

export type { Copy, LoggedRequest };

export interface SimulationOptions {
  clock: Clock;
  /** Starts from these objects. Otherwise the cluster is empty, and serves the kinds of the platforms. */
  copy?: Copy;
  /** Further kinds to serve. Those of Argo CD and Flux bring their controllers. */
  kinds?: Kind[];
  /** Without it nothing is garbage collected, and no namespace or volume is finalized. */
  controllerManager?: boolean;
  /** For a copy, these override the switches that its objects suggest. Events are off unless asked for. */
  crossplane?: false | Omit<CrossplaneOptions, 'original'>;
  /** The ID and name that `identify()` gives. */
  name?: string;
  uidSeed?: number;
  /** Turn this off in a simulation that runs for days. */
  logRequests?: boolean;
}

export interface Simulation {
  /** A connection of its own for an actor, whose requests are logged under that name. */
  connect(actor: string, options?: { batchesChanges: boolean }): Cluster;
  admin: Cluster;
  cloud: Cloud;
  history: History;
  /**
   * The creates, patches and deletes of one actor, or of all. The simulation's own actors are `crossplane`, `gitops`,
   * `garbage-collector`, `namespace-controller`, `volume-controller`, `api-server` and `other-controllers`.
   */
  requests(actor?: string): LoggedRequest[];
  objects(): KubeObject[];
  /** The object that now has the subject's name. */
  get(subject: Subject): KubeObject | undefined;
  /** In a copy, what an object's controller has lost and cannot finalize it without. */
  lossOf(object: KubeObject): Ref | undefined;
  /** Creates manifests and waits for them to settle. A virtual clock must be run meanwhile. */
  apply(manifests: KubeObject[]): Promise<KubeObject[]>;
  stop(): void;
}

/** An in-memory cluster with Kubernetes' and Crossplane's controllers and a cloud, all on one clock. */
export async function startSimulation(options: SimulationOptions): Promise<Simulation> {
  const { copy, name = 'simulation', uidSeed, controllerManager = true, logRequests = true } = options;
  const clock = new ScopedClock(options.clock);
  const original = copy && originalOf(copy);
  const kinds = [...(copy ? kindsOf(copy) : PLATFORM_KINDS), ...(options.kinds ?? [])];
  const server = new ApiServer(clock, { kinds, uidSeed, wasLeftOut: original?.wasLeftOut });
  const history = new History();
  server.store.onChange((change) => history.record(change, clock.now()));

  const requests: LoggedRequest[] = [];
  const log = logRequests ? (request: LoggedRequest) => void requests.push(request) : undefined;
  const connect: Simulation['connect'] = (actor, settings) => {
    const batch = settings?.batchesChanges ? new BatchedChanges(clock) : undefined;
    return new MemoryCluster(server, { actor, name, log, batch });
  };
  const toolsOf = (actor: string): Tools => ({ server, clock, cluster: connect(actor) });

  startCrdFinalizer(toolsOf('api-server'));
  if (controllerManager) {
    startGarbageCollector(toolsOf('garbage-collector'));
    startNamespaceController(toolsOf('namespace-controller'));
    startVolumeController(toolsOf('volume-controller'));
  }
  if (copy) releaseUnknownFinalizers(toolsOf('other-controllers'), copy);
  else startOperators(toolsOf('other-controllers'));

  const cloud = new Cloud(
    clock,
    copy && inferCloudTraits(copy),
    copy && ((managed) => isReferredTo(copy, server.store, managed)),
  );
  const lossOf = (object: KubeObject): Ref | undefined => copy && lossFor(copy, server.store, object);
  if (copy) load(copy, server, cloud);
  else for (const builtIn of ['default', 'kube-system']) server.create(namespace(builtIn));

  const settings = { events: false, ...(copy && inferSwitches(copy)), ...options.crossplane, original };
  const crossplane =
    options.crossplane === false ? undefined : new Crossplane(connect('crossplane'), clock, cloud, settings);
  if (crossplane) server.addWebhook(crossplane.webhook);
  const gitOps = (copy ? copy.objects.some((one) => isManagerIn(copy, one)) : options.kinds?.some(toolFor))
    ? new GitOps(connect('gitops'), clock, {
        wasLeftOut: original?.wasLeftOut,
        isRunningFor: (manager) =>
          !copy ||
          !lossFor(
            copy,
            server.store,
            manager,
            finalizersOf(manager).filter((one) => isFinalizedByTool(manager, one)),
          ),
        copiedSource: (manager) =>
          [copy?.sources, isTerminating(manager) ? copy?.unwanted : undefined]
            .flatMap((refs) => refs?.[uidOf(manager)] ?? [])
            .flatMap((ref) => original?.templateOf(ref) ?? []),
      })
    : undefined;
  await Promise.all([crossplane?.ready, gitOps?.ready]);

  const admin = connect('admin');
  return {
    connect,
    admin,
    cloud,
    history,
    requests: (actor) => requests.filter((request) => actor === undefined || request.actor === actor),
    objects: () => server.store.all(),
    get: (subject) => server.get('metadata' in subject ? nameRefOf(subject) : subject),
    lossOf,
    apply: (manifests) => applyPlatform(admin, clock, manifests),
    stop() {
      crossplane?.stop();
      gitOps?.stop();
      clock.stop();
    },
  };
}

/** A managed resource that applies nothing to this cluster needs only its provider. */
function isManagerIn({ sources = {} }: Copy, object: KubeObject): boolean {
  if (!toolFor(object)) return false;
  return !hasFinalizer(object, FINALIZER.managed) || Boolean(sources[uidOf(object)]?.length);
}

function load({ objects }: Copy, server: ApiServer, cloud: Cloud): void {
  for (const object of objects) {
    server.restore(withUsableShape(object));
    if (hasFinalizer(object, FINALIZER.managed)) cloud.create(object);
  }
}
