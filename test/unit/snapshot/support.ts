import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import { SHIPPED } from '@/lib/ecosystems';
import { Catalog } from '@/lib/graph/catalog';
import { Graph } from '@/lib/graph/graph';
import type { Resource } from '@/lib/model/resource';
import { outline } from '@/lib/plan/outline';
import { rehearse } from '@/lib/rehearse/rehearse';
import { VirtualClock } from '@/lib/sandbox/clocks/virtual-clock';
import { startSandbox } from '@/lib/sandbox/demo';
import { formatSnapshot, parseSnapshot } from '@/lib/snapshot/file';
import { snapshotSource } from '@/lib/snapshot/snapshot-source';
import { takeSnapshot, type SnapshotOptions } from '@/lib/snapshot/take';
import { dumpSource } from '@/lib/source/dump-source';
import { frozenSource } from '@/lib/source/frozen-source';
import type { Source } from '@/lib/source/source';
import { WatchedSource } from '@/lib/source/watched-source';
import { atOnce } from '@/lib/model/work';
import { detailsOf } from '@/lib/view/details';
import { parseDump } from '@/test/support/parse-dump';

/** What a teammate has, once the file has been written and opened. */
export function throughFile(source: Source, options?: SnapshotOptions) {
  return snapshotSource(
    parseSnapshot(formatSnapshot(takeSnapshot(source, options)), 'snapshot.json'),
    SHIPPED,
  );
}

/** The sandbox with its incidents, standing still. */
export async function sandboxSource(): Promise<Source> {
  const clock = new VirtualClock();
  const sandbox = await startSandbox(clock);
  const source = await clock.runUntil(WatchedSource.open(sandbox.cluster, clock));
  await clock.runUntil(source.synced);
  source.close();
  sandbox.stop();
  return source;
}

/** A dump's objects as if they were a whole cluster, an hour later. */
export function clusterOf(file: string): Source {
  const dump = dumpSource(parseDump(readFileSync(file), file), file);
  const graph = new Graph(SHIPPED, new Catalog());
  for (const { kind } of dump.graph.catalog.entries()) graph.catalog.set(kind, 'read');
  for (const resource of dump.graph.resources()) graph.upsert(resource);
  return frozenSource(dump.identity, graph, dump.clock.now() + 3_600_000);
}

export function named({ graph }: Source, kindAndName: string) {
  const found = [...graph.resources()].find(({ ref }) => `${ref.kind}/${ref.name}` === kindAndName);
  expect(found, kindAndName).toBeDefined();
  return found!;
}

/** A snapshot holds the edges that were read from it, and not the part itself. Repairs count by their results. */
export function withoutTransient(resource: Resource) {
  const repairs = Object.entries(resource.traits.repairs ?? {}).map(([name, of]) => [name, of(resource)]);
  return { ...resource, transient: undefined, traits: { ...resource.traits, repairs } };
}

/** All that a source says about one object, but its rehearsal. */
export function answersAbout({ graph, clock }: Source, { ref }: Resource) {
  const resource = graph.get(ref.uid)!;
  const ties = [...graph.edgesFrom(ref.uid), ...graph.edgesTo(ref.uid)];
  return {
    resource: withoutTransient(resource),
    edges: ties.map((edge) => JSON.stringify(edge)).sort(),
    details: atOnce(detailsOf(graph, resource)),
    findings: diagnose(graph, { now: clock.now(), targets: [resource] }),
    plan: outline(graph, [ref]),
    planWithUsers: outline(graph, [ref], { includeUsers: true, suspendManagers: true }),
  };
}

export function rehearsalOf({ graph, clock }: Source, { ref }: Resource) {
  const plan = { id: 'plan', cluster: { id: '', name: '' }, options: {}, ...outline(graph, [ref]) };
  return rehearse(graph, plan, clock.now());
}
