import type { Knowledge } from '@/lib/model/ecosystems';
import type { TypeRef } from '@/lib/model/ref';

/** Helm can rename a workload, so labels are tried as well as names. */
export interface WorkloadLocator {
  name: string;
  labels: string[];
  /** To name it by, where it is missing. */
  kind?: string;
  /** The object in the served namespace for which an operator starts it. */
  startedFor?: { kind: string; name?: string; nameLabel?: string };
  mayBeHidden?: boolean;
  /** Each such workload serves one namespace: its own, or the one in this label of it. */
  serves?: 'own-namespace' | { namespaceLabel: string };
}

/** How to find what runs a controller: as a workload, or by one of an ecosystem's own `locators`. */
export type Locator = { workload: WorkloadLocator } | { by: string; name?: string };

export interface CatalogueKnowledge extends Knowledge {
  finalizers?: readonly CatalogueEntry[];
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
  /** It stays until the Node is drained. A Pod stops that by setting one of these annotations to true. */
  drain?: { stoppedBy?: string[] };
  /** Its cleanup needs an object of one of these kinds, in the same namespace, with the same value of this label. */
  needs?: { kinds: string[]; sameLabel: string };
  /** How long its cleanup may take in silence while all is well. */
  takesMinutes?: number;
  /** Why it usually stays when its controller reports nothing, and what to do then. */
  ifSilent?: { means: string; advice: string };
  /** Its cleanup destroys nothing outside the cluster, apart from what other objects stand for. */
  destroysNothing?: true;
}
