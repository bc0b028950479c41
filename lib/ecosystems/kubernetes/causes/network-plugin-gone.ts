import type { Cause } from '@/lib/diagnose/cause';
import { PHRASES } from '@/lib/diagnose/evidence/phrases';
import { describe, kubectl } from '@/lib/diagnose/remedies/commands';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { msg } from '@/lib/model/message';
import { typeKey } from '@/lib/model/ref';
import { failedPluginOf } from '../network-plugins';
import { belongsToNode, nodeNamed, pluginPodOn, podsOn } from '../nodes';
import { force, isNodeDown } from './kubelet-silent';
import { reschedule, STEPS } from './pod-cleanup-fails';

/** An uninstall leaves a plugin's configuration on each node, and the runtime goes on calling what that names. */
export const networkPluginGone: Cause = (pod, diagnosis) => {
  const { graph, reports, timing } = diagnosis;
  const { ref, spec, metadata } = pod;
  const node = spec?.nodeName;
  if (!node || typeKey(ref) !== 'Pod' || !timing.hasLasted(metadata.deletionTimestamp)) return [];
  if (isNodeDown(node, diagnosis)) return [];
  const plugin = failedPluginOf(pod, diagnosis);
  if (!plugin?.needsWorkload || pluginPodOn(graph, node, plugin.name, false)) return [];
  // A dump with none of the node's own Pods would not have the plugin's either.
  if (!podsOn(graph, node).some((one) => one !== pod && belongsToNode(one))) return [];
  const { name, workloads } = plugin;
  const daemonSet = workloads.find(({ kind }) => kind === 'DaemonSet');
  const home = nodeNamed(node);
  const wording = {
    id: 'mend',
    title: msg`Remove the leftover configuration of ${name} from /etc/cni/net.d on ${home}, or install that plugin again`,
    consequence:
      'Move away the file that names the plugin, or only its entry if the file lists several. The runtime then uses the network that is left, and the kubelet tries again by itself. Other nodes likely have the same file. If this was the only network plugin, install one instead.',
  };
  const because = daemonSet
    ? msg`${daemonSet.ref} likely runs the plugin ${name}, and has no Pod on that node.`
    : `Nothing in the cluster runs the plugin ${name}, so it was likely uninstalled and has left its configuration on the node.`;
  return [
    {
      code: 'pod-cleanup-failed',
      certainty: 'likely',
      cause: daemonSet?.ref ?? home,
      key: `${node} ${name}`,
      summary: msg`${ref} stays because the kubelet of ${home} cannot ${STEPS.network.task}. ${because}`,
      proof: [
        { ref, note: `waits for its kubelet to ${STEPS.network.task}` },
        daemonSet
          ? { ref: daemonSet.ref, note: 'has no Pod on that node' }
          : { ref: home, note: 'calls a plugin that no longer runs' },
      ],
      message: reports.find(pod, PHRASES.networkTeardownFailed)?.message,
      remedies: (pods) => [
        daemonSet
          ? reschedule(daemonSet.ref, home)
          : instructions(wording, [kubectl('get', 'daemonsets', '-A'), describe(home)]),
        force(pods, STEPS.network.leak),
      ],
    },
  ];
};
