import { parentOf, rootOf } from '@/lib/graph/family';
import { msg } from '@/lib/model/message';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { gathered } from '@/lib/model/work';
import type { BlockerCheck, Scope } from '../check';
import type { Blocker } from '../plan';
import { partsOf } from '../stack';

/** Deleting a child under a live parent only gets it made again. */
export const liveParent: BlockerCheck = (scope) =>
  gathered(scope.reach.members, (member) => blockerFor(scope, member) ?? []);

function blockerFor({ graph, reach }: Scope, child: Resource): Blocker | undefined {
  const end = parentOf(graph, child);
  if (!end || end.presence === 'missing' || reach.has(end.id)) return undefined;
  const parent = graph.get(end.id);
  if (parent && isTerminating(parent)) return undefined;
  // Some operators put an object in every namespace, and stop when the namespace goes. An XR would not stop.
  const goesWithNamespace = graph.edgesTo(child.ref.uid, 'contains').some(({ from }) => reach.has(from.id));
  if (goesWithNamespace && !(parent && partsOf(graph, end.id).includes(child))) return undefined;

  const common = { code: 'live-parent', subject: child.ref, cause: end.ref } as const;
  if (!parent) {
    const message = msg`${child.ref} belongs to ${end.ref}, which could not be read and may make it again.`;
    return { ...common, message, hint: 'Teardown has to be able to read that object.' };
  }
  const root = rootOf(graph, parent).ref;
  return {
    ...common,
    message: msg`${child.ref} belongs to ${parent.ref}, which would make it again.`,
    hint: msg`Tear down ${root} instead, or change it so that it no longer wants this object.`,
    include: root,
  };
}
