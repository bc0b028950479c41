import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { join, list, msg, type Message } from '@/lib/model/message';
import { groupOf, type Ref } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import type { Remedy } from '../finding';
import { describe } from './commands';
import { externalNameOf, howToLetGo } from './last-resorts';
import { instructions } from './remedy';

/** The API server creates nothing in a namespace, or of a kind, that is being deleted. */
export function whyNotRestorable(graph: Graph, ref: Ref): Message | undefined {
  const namespace = graph.find({ apiVersion: 'v1', kind: 'Namespace', name: ref.namespace ?? '' });
  const definition = graph
    .all(by.role('crd'))
    .find(({ spec }) => spec?.group === groupOf(ref) && spec.names?.kind === ref.kind);
  const going = [namespace, definition].find((one) => one && isTerminating(one));
  return going && msg`${ref} cannot be made again, because ${going.ref} is being deleted.`;
}

export function cleanUpByHand(judged: Resource[], why: Message): Remedy {
  const wording = {
    id: 'clean-up-by-hand',
    title: `Clean up by hand, then ${lettingGoOf(judged)}`,
    consequence: join([
      why,
      msg`First delete ${list(judged.map(cleanupOf))} yourself, so that nothing is left behind.`,
    ]),
  };
  return instructions(wording, describeEach(judged));
}

/** For an object that names credentials or an account which cannot be restored. */
export function cleanUpWithoutAccess(judged: Resource[], why: Message): Remedy {
  const remedy = cleanUpByHand(judged, why);
  const fallback =
    'If the controller has default credentials, you can instead take the reference out of the object, so that it uses those.';
  return { ...remedy, consequence: join([remedy.consequence, fallback]) };
}

/** For a cleanup that has nothing left to delete. */
export function confirmGone(graph: Graph, judged: Resource[], parent?: Ref): Remedy {
  const otherwise = parent && !whyNotRestorable(graph, parent) ? msg`apply ${parent} again, or ` : '';
  const wording = {
    id: 'confirm-gone',
    title: `Confirm that nothing is left to delete, then ${lettingGoOf(judged)}`,
    consequence: join([
      msg`Look for ${list(judged.map(cleanupOf))}. In a cloud, use the controller's own credentials for that.`,
      parent
        ? msg`If it went with ${parent}, letting go loses nothing.`
        : 'If it is gone, letting go loses nothing.',
      parent
        ? msg`If it is still there, ${otherwise}delete it by hand.`
        : 'If it is still there, the controller is looking in the wrong place, so delete it by hand.',
    ]),
  };
  return instructions(wording, describeEach(judged));
}

function lettingGoOf([first]: Resource[]): string {
  return first ? howToLetGo(first) : 'let go';
}

function cleanupOf(resource: Resource): Message {
  return resource.traits.external
    ? externalNameOf(resource)
    : msg`what the controller made for ${resource.ref}`;
}

function describeEach(judged: Resource[]): string[] {
  return judged.map(({ ref }) => describe(ref));
}
