import { maybeHidden, workload, type CatalogueEntry, type Remover } from '@/lib/diagnose/finalizers/entry';
import { FINALIZER } from '@/lib/model/marks';

function inControllerManager(name: string): Remover {
  return { name: `${name} in kube-controller-manager`, locator: { by: 'controller-manager' } };
}

const garbageCollector = inControllerManager('the garbage collector');
const SNAPSHOT = 'snapshot.storage.kubernetes.io';

export const FINALIZERS: CatalogueEntry[] = [
  {
    finalizers: [FINALIZER.namespace],
    waitsForOthers: true,
    remover: inControllerManager('the namespace controller'),
    loss: 'what is still in the namespace stays in storage, and its cleanup is skipped',
  },
  {
    finalizers: [FINALIZER.foreground],
    waitsForOthers: true,
    remover: garbageCollector,
    loss: 'its dependents go on being deleted unseen, and a Usage by this object is released early',
    isVerified: true,
  },
  {
    finalizers: [FINALIZER.orphan],
    remover: garbageCollector,
    loss: 'dependents that were meant to survive are deleted',
  },
  {
    finalizers: [FINALIZER.crd],
    waitsForOthers: true,
    remover: { name: 'the API server', locator: { by: 'api-server' } },
    loss: 'its instances stay in storage, out of reach',
  },
  {
    finalizers: [FINALIZER.volumeClaim],
    waitsForOthers: true,
    remover: inControllerManager('volume claim protection'),
    loss: 'the volume can be deleted while a Pod has it mounted',
  },
  {
    finalizers: [FINALIZER.volume],
    remover: inControllerManager('volume protection'),
    loss: 'its claim loses the volume, and the disk can be left behind',
  },
  {
    finalizers: ['kubernetes.io/pv-controller'],
    remover: inControllerManager('the volume controller'),
    loss: 'the disk is left behind',
  },
  {
    finalizers: ['batch.kubernetes.io/job-tracking'],
    remover: inControllerManager('the Job controller'),
    loss: "the Job's counts can be wrong, and nothing outside the cluster is lost",
  },
  {
    finalizers: ['external-provisioner.volume.kubernetes.io/finalizer'],
    remover: { name: "the CSI driver's csi-provisioner container" },
    loss: 'the disk is left behind',
  },
  {
    finalizers: ['external-attacher/*'],
    remover: { name: "the CSI driver's csi-attacher container" },
    loss: 'the disk stays attached to its node',
  },
  {
    finalizers: [`${SNAPSHOT}/volumesnapshotcontent-bound-protection`],
    remover: { name: "the CSI driver's csi-snapshotter container" },
    loss: 'the cloud snapshot is left behind',
  },
  {
    finalizers: [`${SNAPSHOT}/volumesnapshot-bound-protection`, `${SNAPSHOT}/*-as-source-protection`],
    remover: maybeHidden(workload('the snapshot controller', 'snapshot-controller')),
    loss: "the snapshot's content is left behind, and a copy under way breaks",
  },
  {
    finalizers: ['service.kubernetes.io/load-balancer-cleanup'],
    remover: { name: "the cloud controller manager's service controller" },
    loss: 'the load balancer, its address and its firewall rules are left behind',
  },
  {
    finalizers: ['gateway-exists-finalizer.gateway.networking.k8s.io'],
    remover: { name: 'the Gateway controller named in spec.controllerName' },
    loss: 'its Gateways lose their class',
  },
];
