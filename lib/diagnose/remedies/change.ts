import { inSpec } from '@/lib/model/patches';
import type { Resource } from '@/lib/model/resource';
import type { Undoable } from '@/lib/model/traits';
import type { PatchAction } from '../finding';

/**
 * What an action does to an object, or nothing if there is nothing left to do.
 * A merge patch replaces a list whole, so removing a webhook needs the list as the cluster has it.
 */
export function changeFor(
  action: PatchAction,
  resource: Resource,
  webhooks = resource.webhooks ?? [],
): Undoable | undefined {
  const { metadata, spec } = resource;
  switch (action.type) {
    case 'scale-up':
      return spec?.replicas === 0 ? inSpec('replicas', 0, 1) : undefined;
    case 'remove-webhook': {
      const others = webhooks.filter(({ name }) => name !== action.webhook);
      return others.length < webhooks.length
        ? { patch: { webhooks: others }, replaced: { webhooks } }
        : undefined;
    }
    case 'remove-finalizer': {
      const { finalizers = [] } = metadata;
      if (!finalizers.includes(action.finalizer)) return undefined;
      const others = finalizers.filter((finalizer) => finalizer !== action.finalizer);
      return { patch: { metadata: { finalizers: others } }, replaced: { metadata: { finalizers } } };
    }
    default:
      return resource.traits.repairs?.[action.type]?.(resource);
  }
}
