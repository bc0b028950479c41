import { isBuiltIn } from '@/lib/model/kind';
import { managerOf } from '@/lib/model/managed-fields';
import { groupOf, typeKey, type Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Graph } from '../graph';
import { by } from '../index-keys';
import { memoize } from '../memoize';
import { workloadsIn } from '../workloads';
import { lookUp } from './catalogue';
import { sidecarFor, workloadsOf, type DriverPart } from './csi';
import type { CatalogueEntry, WorkloadLocator } from './entry';
import { holdsIn, isUpdating, Rbac, type Coverage } from './rbac';
import {
  definitionOf,
  hasAnyLabel,
  holdsLease,
  isCalled,
  isNamedFor,
  namesAController,
  runsBinary,
  sharesDomain,
} from './traces';

/** Who removes one finalizer from one object. */
export interface Resolution {
  entry?: CatalogueEntry;
  /** The field manager that added the finalizer, if its name says anything. */
  manager?: string;
  /** The workloads of which one at least is the controller. None, if it was not found. */
  workloads: readonly Resource[];
  /** What pointed to them. */
  evidence?: 'rule' | 'rbac' | 'field-manager' | 'lease' | 'release' | 'csi-driver';
  /** They could remove it, but so could something that does not show. */
  isGuess?: boolean;
  /** The other objects that the answer rests on, such as Leases. */
  witnesses?: readonly Resource[];
}

interface Question {
  ref: Ref;
  finalizer: string;
  entry?: CatalogueEntry;
  manager?: string;
  sidecar?: DriverPart;
}

type Found = Omit<Resolution, 'entry' | 'manager'>;
type Test = (workload: Resource) => boolean;

const NOT_FOUND: Found = { workloads: [] };

/** Finds the workload that removes a finalizer, for plans, findings and lenses alike. */
export class Resolver {
  private readonly entries = new Map<string, CatalogueEntry | undefined>();
  private readonly resolutions = new Map<string, Resolution>();
  private readonly updaters = new Map<string, Resource[]>();
  private knownWorkloads?: Resource[];
  private knownRbac?: Rbac;

  constructor(private readonly graph: Graph) {}

  get rbac(): Rbac {
    return (this.knownRbac ??= new Rbac(this.graph));
  }

  private get workloads(): Resource[] {
    return (this.knownWorkloads ??= workloadsIn(this.graph));
  }

  /** Objects that have the same answer get the same object. */
  resolve(resource: Resource, finalizer: string): Resolution {
    const { ref, metadata } = resource;
    const ofKind = `${typeKey(ref)} ${finalizer}`;
    if (!this.entries.has(ofKind)) this.entries.set(ofKind, lookUp(this.graph, finalizer, ref));
    const entry = this.entries.get(ofKind);
    const added = managerOf(finalizer, metadata.managedFields);
    const manager = namesAController(added) ? added : undefined;
    const sidecar = sidecarFor(resource, finalizer);
    const key = `${ofKind} ${ref.namespace ?? ''} ${manager ?? ''} ${sidecar?.driver ?? ''}`;
    let resolution = this.resolutions.get(key);
    if (!resolution) {
      resolution = { entry, manager, ...this.find({ ref, finalizer, entry, manager, sidecar }) };
      this.resolutions.set(key, resolution);
    }
    return resolution;
  }

  /** The workloads that a rule describes, whichever namespaces they serve. */
  named({ name, labels }: WorkloadLocator): Resource[] {
    return this.workloads.filter((one) => isCalled(one, name) || hasAnyLabel(one, labels));
  }

  private find(question: Question): Found {
    const locator = question.entry?.remover.locator;
    // An ecosystem finds these itself, and most are not workloads.
    if (locator && 'by' in locator) return NOT_FOUND;
    const { ref, sidecar } = question;
    if (sidecar && !locator) {
      const found = workloadsOf(this.graph, sidecar);
      return found.workloads.length > 0 ? { ...found, evidence: 'csi-driver' } : NOT_FOUND;
    }
    const serving = locator
      ? this.named(locator.workload).filter(
          (one) =>
            servesNamespace(one, locator.workload, ref.namespace) && !this.servesOnlyElsewhere(one, ref),
        )
      : [];
    if (serving.length === 0) return this.findByEvidence(question);
    return { workloads: narrow(serving, [(one) => this.coverages(one, ref).length > 0]), evidence: 'rule' };
  }

  private findByEvidence(question: Question): Found {
    const { ref, finalizer, entry, manager } = question;
    const leases = this.graph
      .all(by.type('Lease.coordination.k8s.io'))
      .filter((lease) => isNamedFor(lease, ref, finalizer, manager));
    const release = definitionOf(this.graph, ref)?.traits.release;
    const traces = {
      'field-manager': (one: Resource) => manager !== undefined && runsBinary(one, manager),
      lease: (one: Resource) => leases.some((lease) => holdsLease(one, lease)),
      release: (one: Resource) => release !== undefined && one.traits.release === release,
    };
    const allowed = this.updatersOf(ref).filter(
      (one) => this.coverages(one, ref).length > 0 && !this.startsController(one, question),
    );
    const allowedBy = (coverage: Coverage): Resource[] =>
      allowed.filter((one) => this.coverages(one, ref).includes(coverage));

    // Whoever added the finalizer comes before one that merely could remove it.
    const candidates = [allowed.filter(traces['field-manager']), allowedBy('kind')].find(
      (some) => some.length,
    );
    if (candidates) {
      const signs = [...Object.values(traces), (one: Resource) => this.hasKindsOfVendor(one, finalizer)];
      const workloads = narrow(candidates, [
        ...signs,
        ...this.habitsOfAController(question),
        (one) => !isOperand(one, ref),
      ]);
      const isBorneOut = signs.some((sign) => workloads.some(sign));
      if (isBorneOut || !isBuiltIn(ref)) return { workloads, evidence: 'rbac', witnesses: leases };
      // Many operators may update a Service or a Secret, and a cloud's own controllers are out of sight.
      if (!entry) return { workloads, evidence: 'rbac', isGuess: manager !== undefined };
    }

    for (const evidence of ['field-manager', 'lease', 'release'] as const) {
      // One company's operators share a domain, and one chart's a release, so rights that show must fit.
      const fits = (one: Resource): boolean =>
        evidence === 'field-manager'
          ? !this.servesOnlyElsewhere(one, ref)
          : allowed.includes(one) || this.rbac.grantsOf(one).length === 0;
      const traced = this.workloads.filter(traces[evidence]).filter(fits);
      if (traced.length === 0) continue;
      const tests = [(one: Resource) => allowed.includes(one), traces.lease, traces.release];
      return { workloads: narrow(traced, tests), evidence, witnesses: leases };
    }
    const ofGroup = isBuiltIn(ref) ? [] : allowedBy('group').filter((one) => !isOperand(one, ref));
    return ofGroup.length > 0 ? { workloads: ofGroup, evidence: 'rbac', isGuess: true } : NOT_FOUND;
  }

  /** An operator that starts a controller for each object holds that controller's rights, in order to grant them. */
  private startsController(workload: Resource, { ref, entry }: Question): boolean {
    const locator = entry?.remover.locator;
    const starter = locator && 'workload' in locator ? locator.workload.startedFor : undefined;
    if (!starter) return false;
    const type = this.graph.catalog.typeNamed(starter.kind);
    return this.coverages(workload, { ...ref, ...type }).some((coverage) => coverage !== 'wildcard');
  }

  /** What tells a kind's controller from others that may update it, such as a backup tool or a parent's operator. */
  private habitsOfAController({ ref, finalizer }: Question): Test[] {
    const words = new Set(finalizer.split(/[^a-z0-9]+/).filter((word) => word.length > 2));
    return [
      (one) => this.coverages(one, ref, 'finalizers').includes('kind'),
      (one) => this.coverages(one, ref, 'status').includes('kind'),
      (one) => one.ref.name.split('-').some((word) => words.has(word)),
    ];
  }

  private hasKindsOfVendor(workload: Resource, finalizer: string): boolean {
    return this.rbac
      .grantsOf(workload)
      .filter(({ isGeneral }) => !isGeneral)
      .flatMap(({ rules }) => rules.filter(isUpdating))
      .some(({ apiGroups = [] }) => apiGroups.some((group) => sharesDomain(finalizer, group)));
  }

  /** The workloads that may update this kind anywhere. */
  updatersOf(ref: Ref): Resource[] {
    const updaters =
      this.updaters.get(typeKey(ref)) ??
      this.workloads.filter((one) =>
        this.rbac.grantsOf(one).some((grant) => this.rbac.coverageOf(grant, ref)),
      );
    this.updaters.set(typeKey(ref), updaters);
    return updaters;
  }

  private coverages(workload: Resource, ref: Ref, subresource?: string): Coverage[] {
    if (this.watchesOnlyElsewhere(workload, ref)) return [];
    return this.rbac
      .grantsOf(workload)
      .filter((grant) => holdsIn(grant, ref.namespace))
      .flatMap((grant) => this.rbac.coverageOf(grant, ref, subresource) ?? []);
  }

  /** One with no rights at all may only have lost them. */
  private servesOnlyElsewhere(workload: Resource, ref: Ref): boolean {
    if (this.watchesOnlyElsewhere(workload, ref)) return true;
    return this.updatersOf(ref).includes(workload) && this.coverages(workload, ref).length === 0;
  }

  /** Some watch their own namespace as well, and a word that names no namespace, such as `all`, may mean anything. */
  private watchesOnlyElsewhere(
    { ref, traits: { watchedNamespaces } }: Resource,
    { namespace }: Ref,
  ): boolean {
    if (!Array.isArray(watchedNamespaces) || namespace === undefined || namespace === ref.namespace)
      return false;
    return watchedNamespaces.every(
      (name) => name !== namespace && this.graph.find({ apiVersion: 'v1', kind: 'Namespace', name }),
    );
  }
}

const current = memoize((graph) => new Resolver(graph));

/** The resolver for the graph as it is now. */
export function resolverOf(graph: Graph): Resolver {
  return current(graph, '');
}

export function servesNamespace(
  workload: Resource,
  { serves }: WorkloadLocator,
  namespace?: string,
): boolean {
  if (serves === undefined) return true;
  const served =
    serves === 'own-namespace' ? workload.ref.namespace : workload.metadata.labels?.[serves.namespaceLabel];
  return (served ?? namespace) === namespace;
}

/** What an operator runs for one of its objects often shares the operator's account. */
function isOperand({ ref, metadata }: Resource, held: Ref): boolean {
  if (isBuiltIn(held) || /operator|controller|manager/.test(ref.name)) return false;
  return (metadata.ownerReferences ?? []).some((owner) => groupOf(owner) === groupOf(held));
}

/** Applies each test that leaves something. */
function narrow(workloads: Resource[], tests: readonly Test[]): Resource[] {
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), workloads);
}
