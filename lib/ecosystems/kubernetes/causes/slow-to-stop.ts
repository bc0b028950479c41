import type { Cause, Verdict } from '@/lib/diagnose/cause';
import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { MINUTE, PATIENCE } from '@/lib/diagnose/evidence/timing';
import { describe, kubectl, target } from '@/lib/diagnose/remedies/commands';
import { logsOf } from '@/lib/diagnose/remedies/look-at';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { objectsTo } from '@/lib/graph/neighbours';
import { msg } from '@/lib/model/message';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { statusOf } from '../fields';
import { hasStopped, peersOf } from '../nodes';
import { force } from './kubelet-silent';

/** A Pod's deletionTimestamp is the end of its grace period, which can be days after its deletion began. */
export const slowToStop: Cause = (pod, diagnosis) => {
  const { timing } = diagnosis;
  const { ref, metadata, spec } = pod;
  const { since, hasHook } = statusOf(pod).shutdown ?? {};
  if (!spec?.nodeName || hasStopped(pod) || !timing.hasLasted(since, PATIENCE.drain)) return [];
  if (timing.hasLasted(metadata.deletionTimestamp, PATIENCE.controller)) return [];
  const hours = Math.round(
    (Date.parse(metadata.deletionTimestamp ?? '') - Date.parse(since ?? '')) / (60 * MINUTE),
  );
  const grace = hours > 1 ? `grace period of ${hours} hours` : 'long grace period';
  if (waitsInVain(pod, diagnosis)) return [inVain(pod, grace)];
  const note = hasHook
    ? 'likely still runs its preStop hook'
    : 'has a container that has not exited on SIGTERM';
  const wording = {
    id: 'investigate',
    title: `Find out what its ${hasHook ? 'preStop hook' : 'process'} waits for, and give it that, or else remove the Pod by force`,
    consequence:
      'A Pod has such a grace period so that it can hand over first. It usually waits for connections or jobs to end, or for other replicas to hold a quorum or a copy of its data. The kubelet kills it when the time is up.',
  };
  return [
    {
      code: 'pod-cleanup-failed',
      certainty: 'likely',
      cause: ref,
      summary: msg`${ref} ${note}, and its kubelet waits until the end of its ${grace}.`,
      proof: [{ ref, note }],
      remedies: (pods) => [
        instructions(wording, [
          ...(hasHook
            ? [kubectl('get', ...target(ref), '-o', 'jsonpath={.spec.containers[*].lifecycle.preStop}')]
            : []),
          logsOf(ref),
          describe(ref),
        ]),
        force(
          pods,
          'What it is waiting to finish or hand over is cut short, which can lose data or a quorum.',
        ),
      ],
    },
  ];
};

/** Its hook hands over to other replicas, and none is staying or will be made again. */
function waitsInVain(pod: Resource, { graph, absence }: Diagnosis): boolean {
  if (!statusOf(pod).shutdown?.awaitsPeers || !peersOf(graph, pod).every(isTerminating)) return false;
  return (
    objectsTo(graph, pod, 'contains', 'owns').some((one) => isTerminating(one) || one.spec?.replicas === 0) ||
    graph.edgesTo(pod.ref.uid, 'owns').some(({ from }) => absence.of(from))
  );
}

function inVain({ ref, metadata }: Resource, grace: string): Verdict {
  const note = 'likely waits in its preStop hook for other replicas, or for a quorum of them';
  return {
    code: 'pod-cleanup-failed',
    certainty: 'likely',
    cause: ref,
    key: `peers ${metadata.ownerReferences?.[0]?.uid ?? ref.uid}`,
    summary: msg`${ref} ${note}. All of them are being deleted too, so that wait cannot end before its ${grace} does.`,
    proof: [{ ref, note }],
    remedies: (pods) => [
      force(
        pods,
        'No replica is left to hand over to. The Pod stops without a clean shutdown, so what it has not written to its volumes is lost, and its containers may run on for a while.',
      ),
    ],
  };
}
