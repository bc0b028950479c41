// Prints how long a plan and a diagnosis take on a graph of about the given number of objects.
import { diagnose } from '@/lib/diagnose/diagnose';
import { SHIPPED } from '@/lib/ecosystems';
import { Graph } from '@/lib/graph/graph';
import type { KubeObject } from '@/lib/model/kube-object';
import { outline } from '@/lib/plan/outline';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { nameRefOf } from '@/lib/sandbox/objects';
import { foundation, FRAMEWORK_KINDS, managedKinds, OBJECTS_PER_STACK, stackAt } from './estate';
import { percentile } from './figures';

const REPEATS = 5;
const STUCK_EVERY = 10;
const DELETED_AT = '2026-01-01T00:00:00Z';

const kinds = managedKinds(1000);
const graph = new Graph(SHIPPED);
for (const kind of [...Object.values(BUILT_IN), ...FRAMEWORK_KINDS, ...kinds])
  graph.catalog.set(kind, 'read');

function add(object: KubeObject): string {
  const metadata = { ...object.metadata, uid: crypto.randomUUID() };
  // Through JSON, so that the strings are laid out as those from a cluster are.
  graph.upsert(
    SHIPPED.toResource(JSON.parse(JSON.stringify({ ...object, metadata })), graph.catalog.kindOf(object)),
  );
  return metadata.uid;
}

function refusedByTheCloud(part: KubeObject): KubeObject {
  const message = `delete failed: DependencyViolation: ${part.metadata.name} has dependencies`;
  const refusal = { type: 'Synced', status: 'False', reason: 'ReconcileError', message };
  const status = { conditions: [{ ...refusal, lastTransitionTime: DELETED_AT }] };
  return { ...part, metadata: { ...part.metadata, deletionTimestamp: DELETED_AT }, status };
}

const stackCount = Math.ceil(Number(process.argv[2]) / OBJECTS_PER_STACK);
foundation(stackCount).forEach(add);
const claims = Array.from({ length: stackCount }, (_, index) => {
  const { claim, composite, partsOf } = stackAt(index, kinds);
  const parts = partsOf(add(composite));
  const isStuck = index % STUCK_EVERY === STUCK_EVERY - 1;
  [claim, ...(isStuck ? parts.map(refusedByTheCloud) : parts)].forEach(add);
  return nameRefOf(claim);
});
// The edges are worked out on first use, which is part of the start and is measured there.
graph.edgesTo('');

/** The median, in ms. */
function timeOf(work: () => boolean): number {
  const times = Array.from({ length: REPEATS }, () => {
    // As if everything had just changed, so that no repeat gets an answer from a cache.
    for (const resource of [...graph.resources()]) graph.upsert(resource);
    const start = performance.now();
    if (!work()) throw new Error('The result is wrong.');
    return performance.now() - start;
  });
  return percentile(times, 0.5);
}

function plans(targets: typeof claims): boolean {
  const { removes, blockers } = outline(graph, targets);
  return blockers.length === 0 && removes.length === targets.length * OBJECTS_PER_STACK;
}

const now = Date.parse(DELETED_AT) + 3_600_000;
console.log(
  JSON.stringify({
    objects: graph.size,
    'Plan of ten stacks': timeOf(() => plans(claims.slice(0, 10))),
    'Plan of every stack': timeOf(() => plans(claims)),
    'Diagnosis, with a tenth stuck': timeOf(
      () => diagnose(graph, { now }).filter(({ code }) => code === 'external-refused').length > 0,
    ),
  }),
);
