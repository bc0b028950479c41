import type { Graph } from '@/lib/graph/graph';
import { objectsFrom } from '@/lib/graph/neighbours';
import { isBuiltIn } from '@/lib/model/kind';
import { compareRefs, typeKey } from '@/lib/model/ref';
import { conditionOf, isTerminating, type Resource } from '@/lib/model/resource';
import { isPlainCustom } from '../evidence/custom';
import { createdAt } from '../evidence/timing';

/** Why a workload's Pod does not run. */
export interface Outage {
  pod: Resource;
  /** Completes a sentence that starts with the Pod. */
  note: string;
  /** What to do about it. */
  title: string;
  /** The words of the kubelet or the scheduler. */
  message?: string;
  /** A container has run, and left a log. */
  hasLog?: boolean;
}

/** By the reason for which a container waits, or last ended. The first that matches decides. */
const REASONS: [RegExp, Omit<Outage, 'pod'>][] = [
  [/OOMKilled/, { note: 'keeps running out of memory', title: 'Raise the memory limit of the Pod' }],
  [
    /CrashLoopBackOff/,
    {
      note: 'keeps crashing',
      title: 'Find out why the Pod crashes, which may be on this very cleanup',
      hasLog: true,
    },
  ],
  [/Image/, { note: 'cannot pull its image', title: 'Correct the image, or its pull secret' }],
  [
    /Container\w*Error/,
    { note: 'cannot start a container', title: 'Give the container what the message asks for' },
  ],
];

/** The workload, the ReplicaSets of a Deployment, and the Pods. */
export function partsOf(graph: Graph, workload: Resource): Resource[] {
  const owned = objectsFrom(graph, workload, 'owns').filter(({ kind }) =>
    ['ReplicaSet', 'Pod'].includes(kind),
  );
  return [
    workload,
    ...owned.flatMap((one) => (one.kind === 'Pod' ? one : [one, ...objectsFrom(graph, one, 'owns')])),
  ];
}

/** The Pods and workloads that an operator runs for a custom resource, or for the one that it lives in. */
export function serversOf(graph: Graph, resource: Resource): Resource[] {
  if (!isPlainCustom(resource)) return [];
  return [resource, ...objectsFrom(graph, resource, 'refers-to')]
    .flatMap((one) => objectsFrom(graph, one, 'owns'))
    .filter(({ ref }) => ['Pod', 'Deployment.apps', 'StatefulSet.apps'].includes(typeKey(ref)));
}

/** The Jobs and Pods that a custom resource has gained since it was deleted. */
function cleanersOf(graph: Graph, resource: Resource): Resource[] {
  const since = Date.parse(resource.metadata.deletionTimestamp ?? '');
  if (isBuiltIn(resource.ref)) return [];
  return objectsFrom(graph, resource, 'owns').filter(
    (one) => ['Job.batch', 'Pod'].includes(typeKey(one.ref)) && createdAt(one) >= since,
  );
}

/** Their Pods, the newest last. A Job that has failed may have deleted its own, and then stands for them. */
export function cleanupPodsOf(graph: Graph, resource: Resource): Resource[] {
  return cleanersOf(graph, resource)
    .flatMap((one) => {
      const pods = partsOf(graph, one).filter(({ kind }) => kind === 'Pod');
      return pods.length === 0 && hasFailed(one) ? one : pods;
    })
    .sort((a, b) => createdAt(a) - createdAt(b) || compareRefs(a.ref, b.ref));
}

export function hasFailed(podOrJob: Resource): boolean {
  return podOrJob.status?.phase === 'Failed' || conditionOf(podOrJob, 'Failed')?.status === 'True';
}

export function outageOf(graph: Graph, workload: Resource): Outage | undefined {
  const [outage] = partsOf(graph, workload)
    .filter(({ kind }) => kind === 'Pod')
    .sort((a, b) => compareRefs(a.ref, b.ref))
    .flatMap((pod) => outageOfPod(pod) ?? []);
  return outage;
}

/** A Pod that runs at the moment, but has often been restarted, and last ended after this time. */
export function crashLoopOf(graph: Graph, workload: Resource, after: number): Outage | undefined {
  for (const pod of partsOf(graph, workload).sort((a, b) => compareRefs(a.ref, b.ref))) {
    const { reason = '' } =
      pod.status?.containerStatuses
        ?.flatMap(({ lastState }) => lastState?.terminated ?? [])
        .find(({ finishedAt = '' }) => Date.parse(finishedAt) > after) ?? {};
    const [, known] = REASONS.find(([pattern]) => pattern.test(`${reason} CrashLoopBackOff`)) ?? [];
    if (reason && known) return { pod, ...known };
  }
  return undefined;
}

/** A Pod that runs, and fails its readiness probe. */
export function unreadyPodOf(graph: Graph, workload: Resource): Outage | undefined {
  const [pod] = partsOf(graph, workload)
    .filter((one) => one.kind === 'Pod' && one.status?.phase === 'Running' && !isTerminating(one))
    .filter((one) => conditionOf(one, 'Ready')?.status === 'False')
    .sort((a, b) => compareRefs(a.ref, b.ref));
  const title = 'Get the Pod ready, or else clean up by hand and remove the finalizer';
  return pod && { pod, note: 'runs but is not ready', title };
}

function outageOfPod(pod: Resource): Outage | undefined {
  const scheduled = conditionOf(pod, 'PodScheduled');
  if (scheduled?.status === 'False') {
    const title = 'Give the Pod a node that it can run on';
    return { pod, note: 'cannot be scheduled', title, message: scheduled.message };
  }
  const { initContainerStatuses = [], containerStatuses = [] } = pod.status ?? {};
  for (const { state, lastState } of [...initContainerStatuses, ...containerStatuses]) {
    if (!state?.waiting) continue;
    const reasons = `${state.waiting.reason} ${lastState?.terminated?.reason}`;
    const [, known] = REASONS.find(([pattern]) => pattern.test(reasons)) ?? [];
    if (known) return { pod, ...known, message: state.waiting.message };
  }
  return undefined;
}
