import { LRUCache } from 'lru-cache';
import { typeKey, type TypeRef } from '@/lib/model/ref';
import { matchesAny } from '@/lib/model/wildcard';
import type { Rule } from './schema';

/** Rules, found by the kind that they are for. */
export class RuleSet {
  /** Bounded, because an uploaded file can name any number of kinds. */
  private readonly byType = new LRUCache<string, Rule[]>({ max: 5000 });

  constructor(readonly all: readonly Rule[]) {}

  for(type: TypeRef): Rule[] {
    const key = typeKey(type);
    const known = this.byType.get(key);
    if (known) return known;
    const rules = this.all.filter((rule) => appliesTo(rule, type));
    this.byType.set(key, rules);
    return rules;
  }
}

export function appliesTo({ kinds, exceptKinds = [] }: Rule, type: TypeRef): boolean {
  return isOfKinds(kinds, type) && !isOfKinds(exceptKinds, type);
}

export function isOfKinds(patterns: readonly string[], type: TypeRef): boolean {
  return matchesAny(patterns, typeKey(type));
}
