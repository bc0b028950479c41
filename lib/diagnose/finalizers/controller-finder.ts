import type { Locator, WorkloadLocator } from '@/lib/graph/controllers/entry';
import {
  resolverOf,
  servesNamespace,
  type Resolution,
  type Resolver,
} from '@/lib/graph/controllers/resolver';
import { hasAnyLabel } from '@/lib/graph/controllers/traces';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { firstAnswer } from '@/lib/model/ecosystems';
import type { Resource } from '@/lib/model/resource';
import { Absence } from '../evidence/absence';
import { DEPLOYMENT, healthOfWorkloads, UNKNOWN, type Health } from './health';
import type { FinalizerKnowledge } from './knowledge';

export interface Controller extends Health {
  /** Absent if nothing says who removes the finalizer. */
  name?: string;
}

/** Says whether the controller of a finalizer is running. It remembers its answers, so it is good for one state of the graph. */
export class ControllerFinder {
  private readonly found = new Map<Resolution, Controller>();
  private readonly resolver: Resolver;
  private readonly absence: Absence;

  constructor(
    private readonly graph: Graph,
    private readonly now?: number,
  ) {
    this.resolver = resolverOf(graph);
    this.absence = new Absence(graph);
  }

  of(resource: Resource, finalizer: string): Controller {
    const resolution = this.resolver.resolve(resource, finalizer);
    const controller = this.found.get(resolution) ?? this.describe(resolution, resource);
    this.found.set(resolution, controller);
    return controller;
  }

  private describe({ entry, manager, workloads, isGuess }: Resolution, resource: Resource): Controller {
    const health =
      healthOfWorkloads(isGuess ? [] : workloads) ?? this.locate(entry?.remover.locator, resource);
    const isSure = entry?.isVerified && health.state !== 'not-found';
    return {
      ...health,
      name:
        entry?.remover.name ?? manager ?? (health.workload && `the controller of ${resource.kind} objects`),
      certainty: health.certainty ?? (isSure ? 'certain' : 'likely'),
    };
  }

  /** For a controller that no workload was found for. */
  private locate(locator: Locator | undefined, resource: Resource): Health {
    if (!locator) return UNKNOWN;
    if ('workload' in locator) return this.withoutWorkload(locator.workload, resource);
    const { graph, absence, now } = this;
    const ecosystems: readonly FinalizerKnowledge[] = graph.ecosystems.list;
    const locate = firstAnswer(ecosystems, ({ locators }) => locators?.[locator.by]);
    return locate?.({ graph, absence, now, resource, name: locator.name }) ?? UNKNOWN;
  }

  private withoutWorkload(locator: WorkloadLocator, { ref }: Resource): Health {
    const pods = this.graph
      .all(by.type('Pod'))
      .filter((pod) => hasAnyLabel(pod, locator.labels) && servesNamespace(pod, locator, ref.namespace));
    const health = healthOfWorkloads(pods);
    if (health) return health;
    if (!this.absence.coversCluster(DEPLOYMENT)) return UNKNOWN;
    const missing = { state: 'not-found', ref: { ...DEPLOYMENT, name: locator.name } } as const;
    // One that runs for other namespaces shows that the cluster does not hide it.
    if (this.resolver.named(locator).length > 0)
      return { ...missing, note: 'runs only for other namespaces' };
    return locator.mayBeHidden ? UNKNOWN : { ...missing, note: 'is not in any namespace' };
  }
}
