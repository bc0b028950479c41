import { podSpecOf } from '@/lib/model/pods';
import { typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Graph } from '../graph';
import { by } from '../index-keys';
import { workloadsIn } from '../workloads';
import { holdsLease } from './traces';

/** Every CSI driver has the same sidecars, rights and finalizers, so only its name tells its workloads from another's. */

const CONTAINERS = {
  provisioner: /provisioner$/,
  attacher: /attacher$/,
  snapshotter: /snapshotter$/,
  node: /registrar$/,
};

/** One of the programs that a driver consists of. */
export interface DriverPart {
  /** As finalizers and Leases spell it, with dashes for dots. */
  driver: string;
  part: keyof typeof CONTAINERS;
}

export interface DriverWorkloads {
  workloads: Resource[];
  /** The CSIDriver and the Leases that point to them. */
  witnesses: Resource[];
}

const PROVISIONER = 'external-provisioner.volume.kubernetes.io/finalizer';
const SNAPSHOTTER = 'snapshot.storage.kubernetes.io/volumesnapshotcontent-bound-protection';
const ATTACHER = 'external-attacher/';

const dashed = (driver: string): string => driver.replaceAll(/[^a-z\d-]/gi, '-');

/** The sidecar that removes this finalizer, if one does. */
export function sidecarFor({ spec }: Resource, finalizer: string): DriverPart | undefined {
  if (finalizer.startsWith(ATTACHER)) return { driver: finalizer.slice(ATTACHER.length), part: 'attacher' };
  if (finalizer === SNAPSHOTTER && spec?.driver) return { driver: dashed(spec.driver), part: 'snapshotter' };
  const driver = finalizer === PROVISIONER ? spec?.csi?.driver : undefined;
  return driver ? { driver: dashed(driver), part: 'provisioner' } : undefined;
}

/** A cloud may run the driver out of sight, so the only workload with that sidecar still needs a tie to the driver. */
export function workloadsOf(graph: Graph, { driver, part }: DriverPart): DriverWorkloads {
  const drivers = graph
    .all(by.type('CSIDriver.storage.k8s.io'))
    .filter(({ ref }) => dashed(ref.name) === driver);
  const leases = graph
    .all(by.type('Lease.coordination.k8s.io'))
    .filter(({ ref }) => ref.name === driver || ref.name.endsWith(`-leader-${driver}`));
  const release = drivers[0]?.traits.release;
  const ties = [
    (one: Resource) => leases.some((lease) => holdsLease(one, lease)),
    (one: Resource) => release !== undefined && one.traits.release === release,
    (one: Resource) => isNamedAfter(one, driver),
  ];
  const tied = workloadsIn(graph).filter(
    (one) =>
      podSpecOf(one)?.containers?.some(({ name = '' }) => CONTAINERS[part].test(name)) &&
      ties.some((tie) => tie(one)),
  );
  const workloads = ties.reduce((left, tie) => (left.some(tie) ? left.filter(tie) : left), tied);
  return { workloads, witnesses: [...drivers, ...leases] };
}

/** What comes before `csi` names the product, as in `ebs.csi.aws.com`. Otherwise it follows, as in `csi.vsphere.vmware.com`. */
function isNamedAfter({ ref }: Resource, driver: string): boolean {
  const words = driver.split('-');
  const end = words.indexOf('csi');
  const product =
    end > 0 ? words.slice(0, end) : words.filter((word) => word !== 'csi' && word !== 'driver').slice(0, 1);
  return product.length > 0 && product.every((word) => `${ref.namespace} ${ref.name}`.includes(word));
}

/** Nobody deletes one: Kubernetes does, once the volume's Pods are gone. Its volume has the same finalizer. */
export function isVolumeAttachment({ ref }: Resource): boolean {
  return typeKey(ref) === 'VolumeAttachment.storage.k8s.io';
}

/** A running Pod stays until its volumes are unmounted, which the driver's plugin on its node does. */
export function podsByNodePlugin(graph: Graph): (DriverWorkloads & { pods: Resource[] })[] {
  const podsByDriver = new Map<string, Set<Resource>>();
  for (const volume of graph.all(by.type('PersistentVolume'))) {
    const driver = volume.spec?.csi?.driver;
    if (!driver) continue;
    const pods = podsByDriver.get(driver) ?? new Set();
    podsByDriver.set(driver, pods);
    for (const { from: claim } of graph.edgesTo(volume.ref.uid, 'binds')) {
      for (const { from } of graph.edgesTo(claim.id, 'mounts')) {
        const pod = graph.get(from.id);
        if (pod?.status?.phase === 'Running') pods.add(pod);
      }
    }
  }
  return [...podsByDriver].map(([driver, pods]) => ({
    ...workloadsOf(graph, { driver: dashed(driver), part: 'node' }),
    pods: [...pods],
  }));
}

/** What ties the node plugins among these objects to the Pods among them. */
export function witnessesOfNodePlugins(graph: Graph, resources: ReadonlySet<Resource>): Resource[] {
  const next = ({ ref }: Resource, relation: 'mounts' | 'binds'): Resource[] =>
    graph.edgesFrom(ref.uid, relation).flatMap(({ to }) => graph.get(to.id) ?? []);
  return podsByNodePlugin(graph)
    .filter(({ workloads }) => workloads.some((one) => resources.has(one)))
    .flatMap(({ workloads, witnesses, pods }) => {
      const claims = pods.filter((pod) => resources.has(pod)).flatMap((pod) => next(pod, 'mounts'));
      return [...workloads, ...witnesses, ...claims, ...claims.flatMap((claim) => next(claim, 'binds'))];
    });
}
