import type { Graph } from '@/lib/graph/graph';
import { MultiMap } from '@/lib/graph/multi-map';
import { FINALIZER } from '@/lib/model/marks';
import { about, join, list, msg, type Message } from '@/lib/model/message';
import { destroysExternalResource, finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { lossOf } from '../finalizers/describe-finalizer';
import type { Remedy } from '../finding';
import { changeFor } from './change';
import { kubectl, quote } from './commands';
import { confirmed, instructions, offer } from './remedy';

/** Where the provider runs but cannot delete: let it give up, or else take its finalizer away. */
export function giveUpExternal(graph: Graph, judged: Resource[]): Remedy[] {
  return [
    ...orphan(judged),
    ...removeEachFinalizer(
      graph,
      judged,
      ({ traits }, finalizer) => finalizer === traits.external?.finalizer,
    ),
  ];
}

export function orphan(judged: Resource[]): Remedy[] {
  const action = { type: 'orphan' } as const;
  const objects = judged.filter((object) => changeFor(action, object));
  if (objects.length === 0) return [];
  const needsPolicies = objects.some(({ ref }) => ref.namespace !== undefined);
  const consequence = join([
    'The provider removes its finalizer without deleting anything outside the cluster.',
    leftBehind(objects),
    ...(needsPolicies ? ['This needs a provider that has management policies switched on.'] : []),
  ]);
  return [
    confirmed(offer({ id: 'orphan', title: 'Orphan the external resource', consequence }, action, objects)),
  ];
}

/** One remedy for each finalizer, so that each loss is agreed to by itself. */
export function removeEachFinalizer(
  graph: Graph,
  judged: Resource[],
  isAtFault: (object: Resource, finalizer: string) => boolean = () => true,
): Remedy[] {
  const holders = new MultiMap<Resource>();
  const finalizers = new Set<string>();
  for (const object of judged) {
    for (const finalizer of finalizersOf(object).filter((one) => isAtFault(object, one))) {
      finalizers.add(finalizer);
      holders.add(finalizer, object);
    }
  }
  return [...finalizers].flatMap((finalizer) =>
    removeFinalizer(graph, [...holders.get(finalizer)], finalizer),
  );
}

export function removeFinalizer(graph: Graph, judged: Resource[], finalizer: string): Remedy[] {
  const objects = judged.filter(
    (object) => isTerminating(object) && finalizersOf(object).includes(finalizer),
  );
  const [first] = objects;
  if (!first) return [];
  const leaking = objects.filter(
    (object) => object.traits.external?.finalizer === finalizer && destroysExternalResource(object),
  );
  const wording = {
    id: `remove-finalizer:${finalizer}`,
    title: `Remove the finalizer ${finalizer}`,
    consequence: join([
      lossOf(graph, first, finalizer),
      ...(leaking.length > 0 ? [leftBehind(leaking)] : []),
    ]),
  };
  if (finalizer === FINALIZER.namespace && first.role === 'namespace') {
    return [{ ...instructions(wording, objects.map(finalizeCommand)), type: 'remove-finalizer' }];
  }
  return [confirmed(offer(wording, { type: 'remove-finalizer', finalizer }, objects))];
}

export function externalNameOf({ ref, kind, traits }: Resource): Message {
  const id = traits.external?.id;
  return id ? msg`${kind} "${about([ref], id)}"` : msg`the external resource of ${ref}`;
}

/** Every one is named, since this may be the last record of it. */
function leftBehind(objects: Resource[]): Message {
  return msg`Left for you to delete by hand: ${list(objects.map(externalNameOf), Infinity)}.`;
}

/** A namespace's own finalizer is in its spec, where only the `finalize` subresource can change it. */
function finalizeCommand({ apiVersion, kind, metadata, spec }: Resource): string {
  const { name, uid, resourceVersion, labels, finalizers } = metadata;
  const body = {
    apiVersion,
    kind,
    metadata: { name, uid, resourceVersion, labels, finalizers },
    spec: { finalizers: spec?.finalizers?.filter((finalizer) => finalizer !== FINALIZER.namespace) },
  };
  const path = `/api/v1/namespaces/${encodeURIComponent(name)}/finalize`;
  return `${kubectl('replace', '--raw', path, '-f', '-')} <<< ${quote(JSON.stringify(body))}`;
}
