import { expect, it } from 'vitest';
import { withRules } from '@/lib/ecosystems';
import { parseRules } from '@/lib/ecosystems/rules/parse';
import { msg, partsOf } from '@/lib/model/message';
import { stringifyWithParts } from '@/lib/model/message-schema';
import type { Ref } from '@/lib/model/ref';
import { isComposing } from '@/lib/model/role';
import { rehearse } from '@/lib/rehearse/rehearse';
import { withVerdict } from '@/lib/rehearse/verdict';
import { draftPlan } from '@/lib/run/draft-plan';
import { JOURNAL_FORMAT } from '@/lib/run/events';
import { planOfRest } from '@/lib/run/plan-of-rest';
import { applyEvents } from '@/lib/run/run';
import { nameRefOf } from '@/lib/sandbox/objects';
import { nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { receiveGraph, sendGraph } from '@/lib/server/planning/graph-transfer';
import { involvesMoreThan } from '@/lib/server/planning/involves-more';
import { fromPieces, toPieces } from '@/lib/server/planning/pieces';
import { Planner } from '@/lib/server/planning/planner';
import { dumpSource } from '@/lib/source/dump-source';
import type { Source } from '@/lib/source/source';
import { atOnce } from '@/lib/model/work';
import { CONFIG, resource, xr } from '@/test/support/manifests';
import { inMemory } from '@/test/support/memory';
import { sandboxSource, throughFile } from '../snapshot/support';

function requestFor(wanted: Ref[]) {
  return { cluster: { id: 'id', name: 'name' }, wanted, options: {}, runs: [] };
}

/** With the parts of its messages, which redaction goes by. */
function whole(value: object) {
  return JSON.parse(stringifyWithParts({ ...value, id: undefined }));
}

/** `meanwhile` is called in each pause. */
function copyOf({ graph }: Source, meanwhile = () => {}) {
  const posted: unknown[] = [];
  const sending = sendGraph(graph, (message) => posted.push(structuredClone(message)));
  while (!sending.next().done) meanwhile();
  return receiveGraph(async () => posted.shift());
}

it('gives the same plan, verdict and rehearsal in a thread as in place', async () => {
  const { objects, top } = nestedPlatform({ prefix: 'shop', claim: 'Background' });
  const { simulation } = await inMemory(objects);
  const source = dumpSource(simulation.objects(), 'dump');
  const request = requestFor([nameRefOf(top)]);
  const planner = new Planner(0);

  const plan = await planner.plan(source, request);
  expect(plan.verdict?.status).toBe('clean');
  expect(whole(plan)).toEqual(whole(await withVerdict(source, draftPlan(source.graph, request))));

  const rehearsal = await planner.rehearse(source, plan);
  expect(rehearsal.plain.isClean).toBe(false);
  expect(whole(rehearsal)).toEqual(whole(await rehearse(source.graph, plan, source.clock.now())));
});

it('gives the same targets of a whole cluster, and the same rest of a run, in a thread as in place', async () => {
  const { objects, top } = nestedPlatform({ prefix: 'shop', claim: 'Background' });
  const { simulation } = await inMemory(objects);
  const source = dumpSource(simulation.objects(), 'dump');
  const [inThread, inPlace] = [new Planner(0), new Planner(Infinity)];

  const select = { type: 'cluster', name: 'dump' } as const;
  const targets = await inThread.select(source, select, []);
  expect(targets).toEqual([expect.objectContaining(nameRefOf(top))]);
  expect(targets).toEqual(await inPlace.select(source, select, []));

  const plan = draftPlan(source.graph, requestFor(targets));
  const at = new Date(0).toISOString();
  const run = applyEvents(undefined, [
    { type: 'started', seq: 1, at, format: JOURNAL_FORMAT, actor: 'a', plan },
  ])!;
  const rest = await inThread.planRest(source, run);
  expect(rest.verdict?.status).toBe('clean');
  expect(whole(rest)).toEqual(whole(await withVerdict(source, planOfRest(source.graph, run))));
});

it("refuses in a thread what a stack's snapshot left out, in words that can be redacted", async () => {
  const [kept, other] = [xr('kept', resource('a')), xr('other', resource('b'))];
  const { simulation } = await inMemory([CONFIG, kept, other]);
  const snapshot = throughFile(dumpSource(simulation.objects(), 'dump'), { targets: [nameRefOf(kept)] });

  const error = await new Planner(0).plan(snapshot, requestFor([nameRefOf(other)])).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'Problem', code: 'not-found' });
  expect(partsOf(error.wording.message)).toContainEqual({ type: 'ref', ref: nameRefOf(other) });
});

it('copies a graph as it was at the start, so that every stack has the same plan', async () => {
  const source = await sandboxSource();
  const { graph } = source;
  const all = [...graph.resources()];
  const requests = all
    .filter((one) => isComposing(one) || one.role === 'namespace' || one.traits.manager)
    .map(({ ref }) => requestFor([ref]));
  const plans = requests.map((request) => whole(draftPlan(graph, request)));

  const copy = await copyOf(source, () => all.forEach(({ ref }) => graph.remove(ref.uid)));
  expect([graph.size, copy.size]).toEqual([0, all.length]);
  expect(plans.some(({ blockers }) => blockers.length > 0)).toBe(true);
  expect(requests.map((request) => whole(draftPlan(copy, request)))).toEqual(plans);
});

it("copies the user's rules with a graph", async () => {
  const rules = parseRules(
    'version: 1\nrules:\n- kinds: [Disk.example.org]\n  external: { id: [{ field: status.id }] }',
    'rules.yaml',
  );
  const disk = {
    apiVersion: 'example.org/v1',
    kind: 'Disk',
    metadata: { name: 'one' },
    status: { id: 'd-1' },
  };
  const copy = await copyOf(dumpSource([disk], 'dump', withRules(rules)));
  expect(copy.find(nameRefOf(disk))?.traits.external?.id).toBe('d-1');
});

it('cuts long lists into short pieces at any depth, and puts them together again', () => {
  const ref = { apiVersion: 'v1', kind: 'Pod', name: 'web' };
  const numbers = Array.from({ length: 1001 }, (_, index) => index);
  const steps = numbers.map((index) => ({ waits: index === 700 ? numbers : [[index]] }));
  const pieces = atOnce(toPieces({ steps, why: msg`${ref} stays.` }));
  const value = atOnce(fromPieces<{ steps: unknown; why: string }>(pieces));
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(4000);
  expect(value.steps).toEqual(steps);
  expect(partsOf(value.why)).toContainEqual({ type: 'ref', ref });
});

it('takes a plan for large by what it involves, and not by the size of the cluster', async () => {
  const wide = xr('wide', ...Array.from({ length: 10 }, (_, index) => resource(`part-${index}`)));
  const narrow = xr('narrow', resource('only'));
  const { simulation } = await inMemory([CONFIG, wide, narrow]);
  const { graph } = dumpSource(simulation.objects(), 'dump');
  expect([narrow, wide, CONFIG].map((target) => involvesMoreThan(graph, [nameRefOf(target)], 10))).toEqual([
    false,
    true,
    true,
  ]);
});
