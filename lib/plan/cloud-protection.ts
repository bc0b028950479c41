import { destroysExternalResource } from '@/lib/model/crossplane';
import type { Resource } from '@/lib/model/resource';

/** The field by which the cloud will refuse to delete this managed resource. One that is kept is never refused. */
export function cloudProtectionOf(resource: Resource): string | undefined {
  const field = resource.spec?.deletionProtection;
  return field && resource.role === 'managed' && destroysExternalResource(resource) ? field : undefined;
}
