import type { Graph } from '@/lib/graph/graph';
import type { Knowledge } from '@/lib/model/ecosystems';
import type { TypeRef } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Absence } from '../evidence/absence';
import type { Health } from './health';

/** Helm can rename a workload, so labels are tried as well as names. */
export interface WorkloadLocator {
  name: string;
  labels: string[];
  mayBeHidden?: boolean;
  /** Each such workload serves one namespace: its own, or the one in this label of it. */
  serves?: 'own-namespace' | { namespaceLabel: string };
}

/** How to find what runs a controller: as a workload, or by one of an ecosystem's own `locators`. */
export type Locator = { workload: WorkloadLocator } | { by: string; name?: string };

export type Locate = (search: {
  graph: Graph;
  absence: Absence;
  /** The object that has the finalizer. */
  resource: Resource;
  name?: string;
  now?: number;
}) => Health;

export interface FinalizerKnowledge extends Knowledge {
  finalizers?: readonly CatalogueEntry[];
  locators?: Record<string, Locate>;
  /** A sentence on what stripping a finalizer loses, where the cluster shows more than its entry says. */
  lossOf?: (graph: Graph, finalizer: string) => string | undefined;
}

export interface Remover {
  /** Fits the sentence "It is removed by ...". */
  name: string;
  /** Absent where the cluster cannot show the controller. */
  locator?: Locator;
}

export interface CatalogueEntry {
  /** A `*` stands for any text. */
  finalizers: string[];
  /** Several controllers may use one finalizer, each on its own kinds. */
  appliesTo: (type: TypeRef) => boolean;
  remover: Remover;
  /** What happens if it is stripped, as a clause. */
  loss: string;
  /** The remover and the loss follow from the controller's source. Otherwise they are offered as likely. */
  isVerified?: true;
  /** It stays while other objects exist, which may be out of sight. */
  waitsForOthers?: true;
  /** Its cleanup destroys nothing outside the cluster, apart from what other objects stand for. */
  destroysNothing?: true;
}

export function workload(title: string, name: string, ...labels: string[]): Remover {
  const usual = [`app.kubernetes.io/name=${name}`, `app=${name}`];
  return { name: title, locator: { workload: { name, labels: labels.length > 0 ? labels : usual } } };
}

/** A managed cluster may run it where it cannot be seen, so not finding it shows nothing. */
export function maybeHidden({ name, locator }: Remover): Remover {
  return {
    name,
    locator:
      locator && 'workload' in locator ? { workload: { ...locator.workload, mayBeHidden: true } } : locator,
  };
}
