import type { Clock } from '@/lib/cluster/clock';
import type { Cluster } from '@/lib/cluster/cluster';
import type { KubeObject } from '@/lib/model/kube-object';
import type { Ref } from '@/lib/model/ref';
import type { Cloud } from '../cloud';
import type { ClusterCache } from '../runtime/cluster-cache';
import type { Draft } from '../runtime/draft';
import type { RecordEvent } from '../runtime/events';
import type { Change, Lookup } from '../runtime/object-index';
import type { Role } from './spec';

/** Providers are built on different runtimes, so a switch may differ from one managed resource to the next. */
type ProviderSwitch = boolean | ((managed: KubeObject) => boolean);

/** The ways in which versions of Crossplane differ. */
export interface Switches {
  /** The name and wording of the webhook. */
  webhook: 'v1' | 'v2';
  /** Which terminating Usages wait for their user: all up to v1.18, and composed ones since. */
  usageHold: 'all' | 'composed';
  /** A function pipeline adopts what an earlier XR of its name left. Patch and transform refuses to. */
  composer: 'pipeline' | 'patch-and-transform';
  /** From runtime v2, an external resource is not deleted while its object has a second finalizer. */
  waitForOtherFinalizers: ProviderSwitch;
  /** Whether providers protect their ProviderConfigUsages with a finalizer. */
  configUsageFinalizer: ProviderSwitch;
  /** Real providers do, and then doubt for 30 s that what they made is gone. Off, so that tests need not wait. */
  recordsCreation: ProviderSwitch;
  /** Upjet providers hear when a slow delete ends. Others find out only at their next retry. */
  hearsOfDeletion: ProviderSwitch;
  /** From v2, an XR that has changed too often has most changes to it dropped. */
  isCircuitOpen: (composite: KubeObject) => boolean;
}

export const DEFAULT_SWITCHES: Switches = {
  webhook: 'v2',
  usageHold: 'composed',
  composer: 'patch-and-transform',
  waitForOtherFinalizers: true,
  configUsageFinalizer: false,
  recordsCreation: false,
  hearsOfDeletion: true,
  isCircuitOpen: () => false,
};

export function isOn(value: ProviderSwitch, managed: KubeObject): boolean {
  return typeof value === 'function' ? value(managed) : value;
}

/** What the controllers need to know when the cluster is a partial copy of another. */
export interface Original {
  /** Whether the copy never had the object. It is then taken to be there and in order. */
  wasLeftOut: (ref: Ref) => boolean;
  /** The object as its parent would make it again. */
  templateOf: (ref: Ref) => KubeObject | undefined;
}

export const NOT_A_COPY: Original = { wasLeftOut: () => false, templateOf: () => undefined };

export interface Context {
  cluster: Cluster;
  clock: Clock;
  cloud: Cloud;
  cache: ClusterCache;
  switches: Switches;
  original: Original;
  record: RecordEvent;
  /** The Usages that name an object as their `of`. */
  usagesOf: (object: KubeObject) => KubeObject[];
  /** The ProviderConfigUsages of the managed resource with a UID. */
  configUsagesOf: Lookup;
  isProviderRunning: (object: KubeObject) => boolean;
  roleOf: (object: KubeObject) => Role | undefined;
  /** Has an object reconciled now. */
  wake: (ref: Ref) => void;
}

/** `retry` backs off, as an error does. */
export type Outcome = 'done' | 'retry' | { afterMs: number };

export interface Controller {
  reconcile(draft: Draft): Promise<Outcome>;
  /** Whether a change to one of its own objects is worth a pass. By default all are. */
  notices?(before: KubeObject, after: KubeObject): boolean;
  /** Sees every change in the cluster, to wake the objects that it bears on. */
  watch?(change: Change): void;
}
