import { ago, core, deleted, saying } from '../objects';
import { going, HOUR, operator, pod, type Report } from './cluster';

const stopped = {
  phase: 'Running',
  conditions: [{ type: 'Ready', status: 'False' }],
  containerStatuses: [
    { name: 'main', state: { terminated: { exitCode: 0, reason: 'Completed', finishedAt: ago(2 * HOUR) } } },
  ],
};

export const NODES: Report[] = [
  {
    source: 'karpenter-provider-aws 4661: a node crashed and left its Pods terminating',
    objects: () => [
      ...operator('karpenter/karpenter', { 'karpenter.sh': ['*'], '': ['nodes'] }),
      saying(
        going('v1', 'Node', 'ip-10-1-56-237', 'karpenter.sh/termination', {
          spec: { unschedulable: true, providerID: 'aws:///us-east-1a/i-0a1b2c3d4e5f60718' },
        }),
        'Ready',
        'Unknown',
        'NodeStatusUnknown',
        'Kubelet stopped posting node status.',
      ),
      deleted(pod('shop/web-0', { phase: 'Running' }, { nodeName: 'ip-10-1-56-237' }), 2 * HOUR),
    ],
    cause: /Node\/ip-10/,
    says: /is not ready/,
    remedy: /machine is off, then remove the Pod/,
  },
  {
    source: 'kubernetes 113426: the kubelet cannot unmount a Secret of a Pod that has stopped',
    objects: () => [
      core('Secret', 'shop/envoy-bootstrap'),
      deleted(
        pod('shop/registration', stopped, {
          volumes: [{ name: 'bootstrap', secret: { secretName: 'envoy-bootstrap' } }],
        }),
        2 * HOUR,
      ),
    ],
    cause: /node-a/,
    says: /is ready.*unmount its volumes/,
    remedy: /kubelet's log/,
  },
];
