import { WORKLOAD_TYPES } from '@/lib/model/kind';
import type { Resource } from '@/lib/model/resource';
import { by } from './index-keys';
import type { Lookup } from './lookup';

export function workloadsIn(lookup: Lookup): Resource[] {
  return WORKLOAD_TYPES.flatMap((type) => lookup.all(by.type(type)));
}
