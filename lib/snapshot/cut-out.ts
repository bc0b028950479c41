import { Diagnosis } from '@/lib/diagnose/diagnosis';
import { atOnce } from '@/lib/model/work';
import { assertCovered, excerptOf, isCovered, type Excerpt } from '@/lib/graph/excerpt';
import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { Problem } from '@/lib/model/problem';
import { label, type Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { outline } from '@/lib/plan/outline';
import { resolveTarget } from '@/lib/plan/targets';
import { gatherEvidence } from './evidence';
import { neighboursOf, withPrerequisites } from './surroundings';

export interface CutOut {
  resources: Resource[];
  excerpt: Excerpt;
}

/** The stacks of some targets, with all else that their findings, plans and rehearsals depend on. */
export function cutOut(graph: Graph, wanted: readonly Ref[], now: number): CutOut {
  if (wanted.length === 0) throw new Problem('not-found', 'Nothing matches, so there is no stack to take.');
  const resolved = wanted.map((target) => resolveTarget(graph, target));
  const empty = resolved.find(({ seeds }) => seeds.length === 0);
  if (empty) {
    const message = `${label(empty.ref)} does not exist, and has left nothing behind.`;
    throw new Problem('not-found', message, empty.warning?.hint);
  }
  const targets = resolved.map(({ ref }) => ref);
  const seeds = resolved.flatMap((target) => target.seeds);
  assertCovered(graph, seeds);

  const tops = [...new Set(seeds.map((seed) => rootOf(graph, seed)))].filter((top) => isCovered(graph, top));
  const members = allThatGoes(graph, [...seeds, ...tops]);
  const covered = withAwaited(graph, members, now);
  const near = withPrerequisites(graph, [...covered, ...neighboursOf(graph, covered)]);
  const { kept, absent } = gatherEvidence(graph, near, { covered, targets, now });
  const earlier = excerptOf(graph);
  return {
    // In the graph's own order, which decides what speaks for a group of findings.
    resources: [...graph.resources()].filter((resource) => kept.has(resource)),
    excerpt: {
      targets,
      covered: new Set(covered.map(({ ref }) => ref.uid)),
      absent: new Set([...absent].filter((key) => earlier?.absent.has(key) ?? true)),
    },
  };
}

/** With its users, so that a plan that includes them can be made too. */
function allThatGoes(graph: Graph, tops: Resource[]): Resource[] {
  const refs = tops.map(({ ref }) => ref);
  const { removes } = outline(graph, refs, { includeUsers: true });
  return removes.flatMap(({ ref }) => graph.get(ref.uid) ?? []);
}

function withAwaited(graph: Graph, members: Resource[], now: number): Resource[] {
  const { awaited } = atOnce(Diagnosis.of(graph, { now, targets: members }));
  const usages = [...awaited]
    .flatMap(({ ref }) => graph.edgesTo(ref.uid, 'protects'))
    .flatMap(({ from }) => graph.get(from.id) ?? []);
  return [...new Set([...awaited, ...usages])].filter((resource) => isCovered(graph, resource));
}
