import type { Cause } from '@/lib/diagnose/cause';
import { MINUTE, PATIENCE } from '@/lib/diagnose/evidence/timing';
import { describe, kubectl, target } from '@/lib/diagnose/remedies/commands';
import { logsOf } from '@/lib/diagnose/remedies/look-at';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { msg } from '@/lib/model/message';
import { statusOf } from '../fields';
import { hasStopped } from '../nodes';
import { force } from './kubelet-silent';

/** A Pod's deletionTimestamp is the end of its grace period, which can be days after its deletion began. */
export const slowToStop: Cause = (pod, { timing }) => {
  const { ref, metadata, spec } = pod;
  const { since, hasHook } = statusOf(pod).shutdown ?? {};
  if (!spec?.nodeName || hasStopped(pod) || !timing.hasLasted(since, PATIENCE.drain)) return [];
  if (timing.hasLasted(metadata.deletionTimestamp, PATIENCE.controller)) return [];
  const hours = Math.round(
    (Date.parse(metadata.deletionTimestamp ?? '') - Date.parse(since ?? '')) / (60 * MINUTE),
  );
  const grace = hours > 1 ? `grace period of ${hours} hours` : 'long grace period';
  const note = hasHook
    ? 'likely still runs its preStop hook'
    : 'has a container that has not exited on SIGTERM';
  const wording = {
    id: 'investigate',
    title: `Find out what its ${hasHook ? 'preStop hook' : 'process'} waits for, and give it that`,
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
