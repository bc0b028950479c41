import { isRecord } from '@/lib/model/kube-object';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { DirectAction, Remedy } from '../finding';
import { changeFor } from './change';
import { kubectl, target } from './commands';
import { teardownCommand } from './teardown-command';

/** The three shapes of a remedy: instructions, an action, and a teardown to review. */

type Wording = Pick<Remedy, 'id' | 'title' | 'consequence'>;

export function instructions(wording: Wording, commands: string[]): Remedy {
  return { ...wording, type: 'repair', commands: [...new Set(commands)], objects: [] };
}

export function offer(wording: Wording, action: DirectAction, objects: Resource[]): Remedy {
  return {
    ...wording,
    type: action.type === 'orphan' || action.type === 'remove-finalizer' ? action.type : 'repair',
    commands: objects.flatMap((object) => commandFor(action, object) ?? []),
    objects: objects.map(({ ref }) => ref),
    action,
  };
}

/** Whatever has something below it goes through a plan, which finds a safe order and shows the reach. */
export function tearDown(wording: Omit<Wording, 'id'>, objects: Ref[]): Remedy {
  const commands = [teardownCommand(objects)];
  return { id: 'teardown', ...wording, type: 'repair', commands, objects, action: { type: 'teardown' } };
}

export function confirmed(remedy: Remedy): Remedy {
  return { ...remedy, confirmation: confirmationFor(remedy.objects) };
}

/** The name of one object, or the number of several, so that what is typed shows what was read. */
export function confirmationFor(objects: readonly Pick<Ref, 'name'>[]): string {
  const [first] = objects;
  return first && objects.length === 1 ? first.name : `${objects.length} objects`;
}

function commandFor(action: DirectAction, resource: Resource): string | undefined {
  const { ref, metadata, webhooks = [] } = resource;
  switch (action.type) {
    case 'delete':
      return kubectl(
        'delete',
        ...target(ref),
        `--cascade=${action.propagation.toLowerCase()}`,
        '--wait=false',
      );
    case 'remove-finalizer': {
      const path = `/metadata/finalizers/${metadata.finalizers?.indexOf(action.finalizer) ?? 0}`;
      return removeItem(resource, path, { path, value: action.finalizer });
    }
    case 'remove-webhook': {
      const path = `/webhooks/${webhooks.findIndex(({ name }) => name === action.webhook)}`;
      return removeItem(resource, path, { path: `${path}/name`, value: action.webhook });
    }
    default: {
      const patch = changeFor(action, resource)?.patch;
      if (!patch) return undefined;
      const guarded = {
        ...patch,
        metadata: { uid: metadata.uid, ...(isRecord(patch.metadata) && patch.metadata) },
      };
      return kubectl('patch', ...target(ref), '--type=merge', '-p', JSON.stringify(guarded));
    }
  }
}

/** The tests make the patch fail, rather than remove something else, if the object has changed since. */
function removeItem(
  { ref, metadata }: Resource,
  path: string,
  test: { path: string; value: string },
): string {
  const tests = [...(metadata.uid ? [{ path: '/metadata/uid', value: metadata.uid }] : []), test];
  const patch = [...tests.map((one) => ({ op: 'test', ...one })), { op: 'remove', path }];
  return kubectl('patch', ...target(ref), '--type=json', '-p', JSON.stringify(patch));
}
