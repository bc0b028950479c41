import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { firstAnswer } from '@/lib/model/ecosystems';
import { WORKLOAD_TYPES } from '@/lib/model/kind';
import { managerOf } from '@/lib/model/managed-fields';
import { typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { Absence } from '../evidence/absence';
import { lookUp } from './catalogue';
import {
  maybeHidden,
  workload,
  type FinalizerKnowledge,
  type Locator,
  type Remover,
  type WorkloadLocator,
} from './entry';
import { DEPLOYMENT, healthOfWorkloads, UNKNOWN, type Health } from './health';

export interface Controller extends Health {
  /** Absent if nothing says who removes the finalizer. */
  name?: string;
}

/** Clients and the default names of binaries, which say nothing of a controller. */
const ANONYMOUS_MANAGERS =
  /^(kubectl.*|helm|manager|main|operator|controller|node|unknown|Go-http-client|OpenAPI-Generator|before-first-apply|argocd-controller|(kustomize|helm)-controller)$/;

/** Finds who must remove a finalizer. It remembers its answers, so it is good for one state of the graph. */
export class ControllerFinder {
  private readonly found = new Map<string, Controller>();
  private readonly absence: Absence;

  constructor(
    private readonly graph: Graph,
    private readonly now?: number,
  ) {
    this.absence = new Absence(graph);
  }

  of(resource: Resource, finalizer: string): Controller {
    const manager = managerOf(finalizer, resource.metadata.managedFields);
    const key = [typeKey(resource.ref), finalizer, manager].join(' ');
    const controller = this.found.get(key) ?? this.find(resource, finalizer, manager);
    this.found.set(key, controller);
    return controller;
  }

  private find(resource: Resource, finalizer: string, manager?: string): Controller {
    const entry = lookUp(this.graph, finalizer, resource);
    const remover = entry?.remover ?? removerNamed(manager);
    const health = remover?.locator ? this.locate(remover.locator, resource) : UNKNOWN;
    const isSure = entry?.isVerified && health.state !== 'not-found';
    return { ...health, name: remover?.name, certainty: health.certainty ?? (isSure ? 'certain' : 'likely') };
  }

  private locate(locator: Locator, resource: Resource): Health {
    if ('workload' in locator) return this.workloadHealth(locator.workload);
    const { graph, absence, now } = this;
    const ecosystems: readonly FinalizerKnowledge[] = graph.ecosystems.list;
    const locate = firstAnswer(ecosystems, ({ locators }) => locators?.[locator.by]);
    return locate?.({ graph, absence, now, resource, name: locator.name }) ?? UNKNOWN;
  }

  private workloadHealth({ name, labels, mayBeHidden }: WorkloadLocator): Health {
    const hasLabel = ({ metadata }: Resource): boolean =>
      labels.map((pair) => pair.split('=')).some(([key = '', value]) => metadata.labels?.[key] === value);
    const hasName = ({ ref }: Resource): boolean => `-${ref.name}`.endsWith(`-${name}`);
    const workloads = WORKLOAD_TYPES.flatMap((type) => this.graph.all(by.type(type)));
    const health =
      healthOfWorkloads(workloads.filter((one) => hasLabel(one) || hasName(one))) ??
      healthOfWorkloads(this.graph.all(by.type('Pod')).filter(hasLabel));
    if (health) return health;
    if (mayBeHidden || !this.absence.coversCluster(DEPLOYMENT)) return UNKNOWN;
    return { state: 'not-found', ref: { ...DEPLOYMENT, name }, note: 'is not in any namespace' };
  }
}

function removerNamed(manager: string | undefined): Remover | undefined {
  if (manager === undefined || ANONYMOUS_MANAGERS.test(manager)) return undefined;
  return maybeHidden(workload(manager, manager));
}
