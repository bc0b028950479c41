import { ancestorsOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { isMarkedToKeep, restorersOf } from '@/lib/graph/managers';
import { objectsFrom } from '@/lib/graph/neighbours';
import { NEEDS } from '@/lib/graph/relations';
import { isBuiltIn } from '@/lib/model/kind';
import { join, list, msg, type Message } from '@/lib/model/message';
import { typeKey } from '@/lib/model/ref';
import { destroysExternalResource, finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import type { Remedy } from '../finding';
import { scopeOf } from '../scope';
import { cascadesSafely } from './cascade';
import { confirmed, offer, tearDown } from './remedy';

/**
 * A plain delete where nothing can go with the objects or bring them back, and otherwise a plan.
 * `held` is a terminating object that waits for them, whose deletion then goes on.
 */
export function deleteOrTearDown(graph: Graph, objects: Resource[], what: string, held?: Resource): Remedy {
  const following = held ? [...scopeOf(graph, [held]), ...reclaimedWith(graph, held)] : [];
  const lost = following.filter((object) => !isTerminating(object) && !objects.includes(object));
  if (objects.every((object) => standsAlone(graph, object)) && (!held || cascadesSafely(graph, held))) {
    const names = list(objects.map(({ ref }) => ref));
    const wording = {
      id: 'delete',
      title: `Delete ${what}`,
      consequence: msg`This deletes ${names}${held ? msg`. ${sequelOf(held, lost)}` : ', and nothing else.'}`,
    };
    return confirmed(offer(wording, { type: 'delete', propagation: 'Background' }, objects));
  }
  const tops = new Set(objects.map((object) => topOf(graph, object).ref));
  const canMove =
    held && objects.every((one) => objectsFrom(graph, one, 'refers-to', 'runs-under').includes(held));
  const consequence = join([
    ...(canMove ? ['To keep an object that only refers to it, point that at another one instead.'] : []),
    ...(held && objects.every((one) => typeKey(one.ref) === 'Pod' && !tops.has(one.ref))
      ? ['To keep the workload, scale it down or delete only its Pods instead.']
      : []),
    'Nothing is deleted until you have reviewed the plan.',
  ]);
  return tearDown({ title: `Tear down ${what}`, consequence }, [
    ...tops,
    ...(held && lost.length > 0 ? [held.ref] : []),
  ]);
}

function reclaimedWith(graph: Graph, claim: Resource): Resource[] {
  return objectsFrom(graph, claim, 'binds').filter(destroysExternalResource);
}

function sequelOf({ ref }: Resource, lost: readonly Resource[]): Message {
  const names = list(lost.map((object) => object.ref));
  return msg`The deletion of ${ref} then goes on${lost.length > 0 ? msg`, and destroys ${names}` : ''}.`;
}

function standsAlone(graph: Graph, object: Resource): boolean {
  const { ref, role, status } = object;
  const isIdle =
    typeKey(ref) === 'Pod'
      ? ['Succeeded', 'Failed'].includes(status?.phase ?? '')
      : topOf(graph, object) === object;
  const isNeeded = graph.edgesTo(ref.uid, ...NEEDS).length > 0;
  const hasMore = finalizersOf(object).length > 0 || graph.edgesFrom(ref.uid, 'owns', 'binds').length > 0;
  const isGuarded = isMarkedToKeep(graph, object) || restorersOf(graph, object).length > 0;
  return role === 'plain' && isBuiltIn(ref) && isIdle && !isNeeded && !hasMore && !isGuarded;
}

/** A live parent would make the object again, so the teardown starts at the highest one. */
function topOf(graph: Graph, object: Resource): Resource {
  const ancestors = ancestorsOf(graph, object);
  const firstGoing = ancestors.findIndex(isTerminating);
  return (firstGoing < 0 ? ancestors : ancestors.slice(0, firstGoing)).at(-1) ?? object;
}
