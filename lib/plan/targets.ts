import { assertNotLeftOut } from '@/lib/graph/excerpt';
import { isLeftover, ownersOf, parentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { absentId } from '@/lib/graph/lookup';
import { qualifiedPlural, type Kind } from '@/lib/model/kind';
import { LABEL } from '@/lib/model/marks';
import { Problem } from '@/lib/model/problem';
import { groupOf, label, typeKey, type Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { roleOfKind } from '@/lib/model/role';
import { count, listOf } from '@/lib/model/wording';
import { LISTING_HINT } from './blockers/unread';
import { hasScopeOf, leftoversOfClaim } from './lost-parts';
import type { Warning } from './plan';

export interface ResolvedTarget {
  /** With its UID, if it is present. */
  ref: Ref;
  /** The target itself, or else what it left behind. */
  seeds: Resource[];
  warning?: Warning;
}

export function resolveTarget(
  graph: Graph,
  target: Ref,
  remainsOf?: (target: Ref) => Resource[],
): ResolvedTarget {
  const kind = graph.catalog.kindOf(target);
  if (kind?.namespaced && !target.namespace) {
    throw new Problem('bad-request', `${label(target)} needs a namespace, because its kind is namespaced.`);
  }
  const ref = { ...target, namespace: kind?.namespaced === false ? undefined : target.namespace };
  const namesake = graph.find(ref);
  if (namesake && (!ref.uid || ref.uid === namesake.ref.uid)) {
    return { ref: namesake.ref, seeds: [namesake] };
  }
  if (!namesake) assertNotLeftOut(graph, ref);
  const seeds = [...new Set([...leftoversOf(graph, ref, kind), ...(remainsOf?.(ref) ?? [])])];
  if (!namesake && (seeds.length === 0 || graph.catalog.isComplete)) assertAbsenceIsKnown(graph, ref);
  const gone = namesake
    ? 'was replaced by another object of the same name, which is left alone'
    : 'is already gone';
  const warning: Warning =
    seeds.length > 0
      ? {
          code: 'leftovers',
          subject: ref,
          message: `${label(ref)} ${gone}. This plan removes the ${count(seeds.length, 'object')} that it left behind.`,
        }
      : {
          code: 'absent',
          subject: ref,
          message: `${label(ref)} ${gone}.`,
          hint: namesakesElsewhere(graph, ref),
        };
  return { ref, seeds, warning };
}

/** A forgotten -n would otherwise pass for a finished teardown. */
function namesakesElsewhere(graph: Graph, target: Ref): string | undefined {
  const namespaces = graph
    .all(by.type(typeKey(target)))
    .filter(({ ref }) => ref.name === target.name && ref.namespace !== target.namespace)
    .flatMap(({ ref }) => ref.namespace ?? []);
  return namespaces.length > 0 ? `There is one of that name in ${listOf(namespaces)}.` : undefined;
}

function assertAbsenceIsKnown({ catalog }: Graph, ref: Ref): void {
  const entry = catalog.entryOf(ref);
  if (!catalog.isComplete) {
    throw new Problem('not-found', `${label(ref)} is not in this dump.`, 'Check its name and namespace.');
  }
  if (entry && catalog.showsAbsence(ref)) return;
  const name = entry ? qualifiedPlural(entry.kind) : groupOf(ref);
  const gap = catalog.gaps().find((candidate) => candidate.name === name);
  if (!gap) {
    throw new Problem(
      'unknown-kind',
      `The cluster has no kind ${typeKey(ref)} that can be deleted.`,
      'List its kinds with: kubectl api-resources',
    );
  }
  throw new Problem(
    'forbidden',
    `${label(ref)} cannot be looked up, because ${name} could not be listed: ${gap.reason}`,
    LISTING_HINT,
  );
}

function leftoversOf(graph: Graph, target: Ref, kind: Kind | undefined): Resource[] {
  const named = graph
    .edgesFrom(absentId(target), 'owns', 'claims')
    .filter(({ from }) => !target.uid || !from.ref.uid || from.ref.uid === target.uid)
    .flatMap(({ to }) => graph.get(to.id) ?? []);
  const labelled = graph.find(target) || !kind ? [] : labelledAsPartOf(graph, target, kind);
  const hasNoLiveOwner = (resource: Resource): boolean =>
    isLeftover(graph, resource) || ownersOf(graph, resource).length === 0;
  return [...new Set([...named, ...labelled])].filter(hasNoLiveOwner);
}

/** Labels reach what ownerRefs no longer do: the parts of a nested XR that is gone as well. */
function labelledAsPartOf(graph: Graph, target: Ref, kind: Kind): Resource[] {
  const role = roleOfKind(kind);
  const hasNoParent = (part: Resource): boolean =>
    (parentOf(graph, part)?.presence ?? 'missing') === 'missing';
  const isRoot = ({ ref, role, metadata }: Resource): boolean =>
    role === 'composite' && metadata.labels?.[LABEL.composite] === ref.name;
  // An XR names its claim's kind, so it was found or ruled out by that.
  if (role === 'claim') return leftoversOfClaim(graph, target);
  if (role !== 'composite') return [];
  const parts = graph.all(by.rootComposite(target.name));
  // A live root of another kind with this name owns the label.
  if (
    parts.some((part) => isRoot(part) && part.ref.namespace === target.namespace && !isLeftover(graph, part))
  )
    return [];
  return parts.filter((part) => hasNoParent(part) && hasScopeOf(graph, part, target.namespace));
}
