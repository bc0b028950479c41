import type { FieldTarget } from '@/lib/graph/catalog';
import type { End } from '@/lib/graph/edge';
import { groupOf, type TypeRef } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { fitOf } from './field-names';

/** An object that a field points at, or may. */
export interface Match {
  to: End;
  isCertain: boolean;
}

/** References stay within a provider family: `aws.upbound.io` for `ec2.aws.upbound.io`. */
function familyOf(type: TypeRef): string {
  const group = groupOf(type);
  const parent = group.slice(group.indexOf('.') + 1);
  // In `helm.crossplane.io` or `azure.upbound.io`, the first part is the provider itself.
  return /^(m\.)?[^.]+(\.[^.]+)?$/.test(parent) ? group : parent;
}

export function isSameFamily(one: TypeRef, other: TypeRef): boolean {
  return familyOf(one) === familyOf(other);
}

export function isTarget(from: TypeRef, { kind, service }: FieldTarget, candidate: TypeRef): boolean {
  return (
    candidate.kind === kind &&
    isSameFamily(from, candidate) &&
    (service === undefined || groupOf(candidate).startsWith(`${service}.`))
  );
}

/** Those whose kind the field fits best, with its own API group first among equals. */
export function bestFits(from: TypeRef, stem: string, candidates: readonly Resource[]): Resource[] {
  const scores = candidates.map(({ ref }) => {
    const fit = fitOf(stem, ref.kind);
    return fit > 0 && groupOf(ref) === groupOf(from) ? fit + 0.5 : fit;
  });
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return best > 0 ? candidates.filter((_, index) => scores[index] === best) : [];
}

/** Those that pass the test, or all of them if none does. */
export function preferring(candidates: Resource[], test: (candidate: Resource) => boolean): Resource[] {
  const passing = candidates.filter(test);
  return passing.length > 0 ? passing : candidates;
}
