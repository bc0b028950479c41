import type { Reading } from '@/lib/diagnose/evidence/knowledge';
import { PHRASES } from '@/lib/diagnose/evidence/phrases';
import type { Graph } from '@/lib/graph/graph';
import { workloadsIn } from '@/lib/graph/workloads';
import { compareRefs } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { belongsToNode, podsOn, wordsOf } from './nodes';

/** These come with the node, and no workload runs them. */
const STANDALONE =
  /^(bridge|loopback|portmap|bandwidth|firewall|tuning|ptp|(mac|ip)?vlan|host-local|host-device|static|dhcp|sbr|vrf)$/;

/** The plugin that the kubelet's error blames, and the workloads anywhere in the cluster that are named after it. */
export function failedPluginOf(
  pod: Resource,
  { graph, reports }: Reading,
): { name: string; workloads: Resource[]; needsWorkload: boolean } | undefined {
  const message = reports.find(pod, PHRASES.networkTeardownFailed)?.message ?? '';
  // A plugin that delegates names itself first, and the one that failed last.
  const name = [...message.matchAll(PHRASES.networkPlugin)].at(-1)?.[1];
  if (!name) return undefined;
  const words = wordsOf(name);
  const workloads = workloadsIn(graph)
    .filter(({ ref }) => !ref.name.includes('csi') && words.some((word) => ref.name.includes(word)))
    .sort((a, b) => compareRefs(a.ref, b.ref));
  return { name, workloads, needsWorkload: words.length > 0 && !STANDALONE.test(name) };
}

const NETWORK_POD =
  /^(calico-node|canal|cilium(?!-envoy)|(kube-)?flannel|weave-net|aws-node(?!-term)|antrea-agent|ovnkube-node|kube-router)-/;

/** Older runtimes do not name the plugin that failed. */
export function networkPodOn(graph: Graph, node: string): Resource | undefined {
  return podsOn(graph, node).find((pod) => belongsToNode(pod) && NETWORK_POD.test(pod.ref.name));
}
