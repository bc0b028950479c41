import type { Kind } from '@/lib/model/kind';
import { typeKey } from '@/lib/model/ref';
import { listOf } from '@/lib/model/wording';
import type { Rule } from './schema';

/**
 * A rule for a kind that does not exist does nothing, and so protects nothing. One file may serve several clusters,
 * so a kind counts as misspelt only if the cluster has others of its group, or has it in a group that is nearly the same.
 */
export function misspeltKinds(rules: readonly Rule[], served: readonly Kind[]): string[] {
  const known = served.map(typeKey).sort();
  return [...new Set(rules.flatMap(kindsNamedIn))]
    .filter((name) => !name.includes('*') && !known.includes(name))
    .flatMap((name) => {
      const alike = alikeTo(name, known);
      if (alike.length === 0) return [];
      return `Your rules name ${name}, which this cluster does not have. It has ${listOf(alike)}.`;
    });
}

function kindsNamedIn({ kinds, references = [], finalizers = [], before = [] }: Rule): string[] {
  const awaited = finalizers.flatMap(({ waitsFor = [] }) => waitsFor.flatMap((wait) => wait.kinds));
  return [...kinds, ...references.map(({ kind }) => kind), ...awaited, ...before];
}

function alikeTo(name: string, known: string[]): string[] {
  const lower = name.toLowerCase();
  const inAnotherCase = known.filter((other) => other.toLowerCase() === lower);
  if (inAnotherCase.length > 0) return inAnotherCase;
  const [kind, group] = partsOf(name);
  const inNearGroup = known.filter((other) => {
    const [otherKind, otherGroup] = partsOf(other);
    return otherKind === kind && isNear(group, otherGroup);
  });
  return inNearGroup.length > 0 ? inNearGroup : known.filter((other) => partsOf(other)[1] === group);
}

/** As with no group at all, a version before the group, or a group that lacks its first part. */
function isNear(written: string, served: string): boolean {
  return written === '' || written.endsWith(`.${served}`) || served.endsWith(`.${written}`);
}

function partsOf(name: string): [kind: string, group: string] {
  const [kind = '', ...group] = name.split('.');
  return [kind, group.join('.')];
}
