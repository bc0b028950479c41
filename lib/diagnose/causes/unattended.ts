import { join, msg } from '@/lib/model/message';
import type { Cause, Verdict } from '../cause';
import { isPlainCustom } from '../evidence/custom';
import { isOverdue } from '../evidence/stalling';
import { vendorOf } from '../finalizers/abandoned';
import { lossOf } from '../finalizers/describe-finalizer';
import { unattendedFinalizerOf } from '../finalizers/uninstalled';
import { kubectl } from '../remedies/commands';
import { noRoomFor } from '../remedies/if-restorable';
import { instructions } from '../remedies/remedy';
import { controllerNotFound } from './controller-missing';

/** What a cleanup lacks matters only if a controller is left to run it. A message shows that one has tried. */
export function unlessControllerGone(cause: Cause): Cause {
  return (resource, diagnosis) => {
    const verdicts = cause(resource, diagnosis);
    if (verdicts.length === 0 || resource.role === 'managed' || verdicts.some(({ message }) => message))
      return verdicts;
    const gone = controllerNotFound(resource, diagnosis);
    return gone.length > 0 ? gone : verdicts;
  };
}

/** To delete what holds an object frees it only if a controller is left to notice. */
export function unlessUnattended(cause: Cause): Cause {
  return (resource, diagnosis) => {
    const { graph, controllers, reports } = diagnosis;
    const { ref } = resource;
    const verdicts = cause(resource, diagnosis);
    if (verdicts.length === 0 || !isPlainCustom(resource) || !isOverdue(resource, diagnosis)) return verdicts;
    const hasSpoken = reports.complaintsAbout(resource).some(({ isOld }) => !isOld);
    const finalizer = hasSpoken ? undefined : unattendedFinalizerOf(resource, diagnosis);
    if (!finalizer) return verdicts;
    const controller = controllers.of(resource, finalizer);
    const sign = controller.ref
      ? msg`${controller.ref} ${controller.note ?? 'is not running'}`
      : `no workload of ${vendorOf(graph, resource, finalizer)?.domain ?? 'its controller'} is seen`;
    return verdicts.map((held): Verdict => {
      const wording = {
        id: 'revive',
        title: msg`Remove the finalizer if its controller is gone for good, or else install that again and delete ${held.cause}`,
        consequence: join([
          'First check that the controller does not run outside the cluster.',
          msg`Without it, nothing cleans up after ${held.cause} either, so delete that and what was made for it yourself.`,
          'Removing the finalizer skips its cleanup.',
          lossOf(graph, resource, finalizer),
          ...noRoomFor(graph, resource),
        ]),
      };
      return {
        code: 'controller-missing',
        certainty: 'likely',
        cause: controller.ref ?? ref,
        key: `unattended ${ref.uid}`,
        summary: msg`${ref} has the finalizer ${finalizer}, but ${sign}, so its controller was likely uninstalled. ${held.cause} still holds it, but with no controller, deleting that would not free it.`,
        proof: [
          { ref, note: `has the finalizer ${finalizer}, which nothing here removes` },
          ...(controller.ref ? [{ ref: controller.ref, note: controller.note ?? 'is not running' }] : []),
        ],
        remedies: (judged) => [
          instructions(wording, [kubectl('get', 'deployments,statefulsets,daemonsets', '-A')]),
          ...held.remedies(judged),
        ],
      };
    });
  };
}
