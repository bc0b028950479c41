import type { Resource } from '@/lib/model/resource';
import { specOf } from './fields';
import { LABEL } from './marks';

export function byRootComposite(name: string): string {
  return `composite:${name}`;
}

export function byTypeDefined(type: string): string {
  return `defines:${type}`;
}

export function indexKeysOf(resource: Resource): string[] {
  const root = resource.metadata.labels?.[LABEL.composite];
  const keys = root ? [byRootComposite(root)] : [];
  const { group, names } = resource.spec ?? {};
  if (resource.role !== 'xrd' || !group) return keys;
  const defined = [names, specOf(resource).claimNames].filter((one) => one !== undefined);
  return [...keys, ...defined.map(({ kind }) => byTypeDefined(`${kind}.${group}`))];
}
