import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { atOnce } from '@/lib/model/work';
import type { Plan, PlanOptions } from '@/lib/plan/plan';
import { rehearse } from '@/lib/rehearse/rehearse';
import { MOST_REHEARSED, withVerdict } from '@/lib/rehearse/verdict';
import { splitOffBlocked } from '@/lib/run/independent';
import { Plans, type Rehearser } from '@/lib/run/plans';
import { MemoryStore, type Replicas } from '@/lib/run/store';
import { noWitness, Teardowns } from '@/lib/run/teardowns';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { nameRefOf } from '@/lib/sandbox/objects';
import { manifest, namespace } from '@/lib/sandbox/platforms/builders';
import { nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { redactPlan } from '@/lib/server/visibility/redact-plan';
import type { Visibility } from '@/lib/server/visibility/visibility';
import { refsIn, Redactor } from '@/lib/server/visibility/redactor';
import { runCli } from '../../support/cli';
import { CONFIG, configReading, resource } from '../../support/manifests';
import { inMemory, noRehearsal, rehearserOn } from '../../support/memory';

/** A fault of the planner: the XRs of the platform `p` are deleted at once, and their cascade takes everything in no order. */
function spoiled(plan: Plan): Plan {
  const removes = plan.removes.map((step) =>
    step.role === 'composite' && step.ref.name.startsWith('p-')
      ? { ...step, waitsFor: step.waitsFor.filter(({ reason }) => reason !== 'child'), pause: undefined }
      : step,
  );
  return { ...plan, removes };
}

async function withFaultyPlanner(others: KubeObject[] = []) {
  const platform = nestedPlatform({ prefix: 'p', withUsage: false });
  const world = await inMemory([...platform.objects, ...others]);
  const { source, graph } = await world.startProcess();
  const rehearser: Rehearser = (on, plan) => rehearserOn(world.clock)(on, spoiled(plan));
  const teardowns = new Teardowns(source, { store: new MemoryStore(), rehearser, witness: noWitness });
  const plan = (targets: KubeObject[], options?: PlanOptions) =>
    world.wait(teardowns.plan(targets.map(nameRefOf), options));
  return { ...platform, ...world, source, graph, teardowns, plan };
}

describe('a plan that does harm in its rehearsal', () => {
  it('is blocked, cannot start, and shows the harm in the comparison', async () => {
    const { plan, root, teardowns, wait, simulation, graph, clock } = await withFaultyPlanner();
    const made = await plan([root]);
    expect(made.verdict?.status).toBe('harmful');
    expect(made.blockers).toContainEqual(
      expect.objectContaining({
        code: 'rehearsal',
        override: 'rehearsal',
        subject: expect.objectContaining({ name: 'p-prometheus' }),
        message: expect.stringMatching(
          /^Release\/p-prometheus would be stranded, because Secret\/p-kubeconfig/,
        ),
      }),
    );
    await expect(wait(teardowns.start(made.id))).rejects.toMatchObject({ code: 'blocked' });
    expect(simulation.requests('teardown')).toEqual([]);
    expect((await rehearse(graph, made, clock.now())).plan.summary).toContain('stranded');
  });

  it('blocks someone who may not see what is harmed, without naming it', async () => {
    const { plan, root, graph } = await withFaultyPlanner();
    const made = await plan([root]);
    const visibility = { isPartial: true, allows: ({ kind }) => kind !== 'Release' } as Visibility;
    const seen = atOnce(
      redactPlan(made, new Redactor(visibility, { scopesNaming: () => [] }, graph.catalog, refsIn(made))),
    );
    expect(seen.blockers[0]?.message).toMatch(/^A hidden Release came to harm in the rehearsal/);
    expect(seen.verdict).toEqual(made.verdict);
    expect(JSON.stringify(seen)).not.toContain('prometheus');
  });

  it('can be overridden, which leaves a warning and marks the step', async () => {
    const { plan, root } = await withFaultyPlanner();
    const { blockers, warnings, removes, verdict } = await plan([root], { override: ['rehearsal'] });
    expect([blockers, verdict?.status]).toEqual([[], 'harmful']);
    expect(warnings.map(({ message }) => message).join()).toContain('Release/p-prometheus would be stranded');
    expect(removes.find(({ ref }) => ref.name === 'p-prometheus')?.overrides).toEqual(['rehearsal']);
  });

  it('is not blocked again for what an overridden guard rail gives up', async () => {
    const { plan, root, source } = await withFaultyPlanner();
    const made = await plan([root]);
    const removes = made.removes.map((step) => ({ ...step, overrides: ['guard-rails' as const] }));
    expect((await withVerdict(source, { ...made, removes, blockers: [] })).blockers).toEqual([]);
  });

  it('holds back only its own stack, and what remains is rehearsed by itself', async () => {
    const other = nestedPlatform({ prefix: 'q' });
    const { plan, root, graph, teardowns, wait } = await withFaultyPlanner(other.objects);
    const split = await splitOffBlocked(await plan([root, other.root]), {
      graph,
      plan: (targets) => wait(teardowns.plan(targets)),
      seedsOf: ({ uid }) => [uid!],
    });
    expect(split.left.map(({ target }) => target.name)).toEqual(['p-platform']);
    expect(split.plan).toMatchObject({
      targets: [{ name: 'q-platform' }],
      blockers: [],
      verdict: { status: 'clean' },
    });
  });

  it('is blocked even if the replica that stored it did not rehearse it, or lacked a right', async () => {
    const { source, root, wait } = await withFaultyPlanner();
    const made = spoiled(await wait(new Plans(source, noRehearsal).make([nameRefOf(root)], {}, [])));
    const stored = { ...made, blockers: [{ code: 'forbidden', message: 'The server may not delete it.' }] };
    const replicas = { findPlan: async () => JSON.stringify(stored) } as unknown as Replicas;
    const { blockers } = await new Plans(source, withVerdict, replicas).load(made.id);
    expect(blockers.map(({ code }) => code)).toContain('rehearsal');
  });

  it('is blocked even if the harm comes only after something that is stuck', async () => {
    const home = namespace('home');
    const config = configReading('broken', { name: 'credentials', namespace: 'home' });
    const credentials = manifest(BUILT_IN.secret, { name: 'credentials', namespace: 'home' });
    const stuck = resource('stuck', { config });
    const { root, source, wait, tryDelete, clock } = await withFaultyPlanner([
      home,
      credentials,
      config,
      stuck,
    ]);
    await tryDelete(credentials);
    await clock.advance(1000);
    const made = spoiled(
      await wait(new Plans(source, noRehearsal).make([stuck, root].map(nameRefOf), {}, [])),
    );
    const first = { uid: made.targets[0]!.uid!, reason: 'in-order' as const };
    const removes = made.removes.map((step) =>
      step.ref.name.startsWith('p-') ? { ...step, waitsFor: [...step.waitsFor, first] } : step,
    );
    const { blockers, warnings } = await withVerdict(source, { ...made, removes });
    expect(blockers.map(({ subject }) => subject?.name)).toContain('p-prometheus');
    expect(warnings).toContainEqual(
      expect.objectContaining({
        code: 'stuck',
        message: expect.stringMatching(/will get stuck.*Secret\/credentials/),
      }),
    );
  });
});

describe('a plan that does no harm of its own', () => {
  it('says that it was rehearsed', async () => {
    const { objects, top } = nestedPlatform({ prefix: 'p', claim: 'Background' });
    const { plan } = await (await inMemory(objects)).startProcess();
    expect(await plan([top])).toMatchObject({ blockers: [], warnings: [], verdict: { status: 'clean' } });
  });

  it('is not blamed for what a cascade that is already under way strands', async () => {
    const { objects, root } = nestedPlatform({ prefix: 'p', withUsage: false });
    const world = await inMemory(objects);
    await world.tryDelete(root, 'Foreground');
    const { blockers, warnings, verdict } = await (await world.startProcess()).plan([root]);
    expect([blockers, verdict?.status]).toEqual([[], 'warned']);
    expect(warnings.map(({ message }) => message).join()).toContain('Release/p-prometheus would be stranded');
  });

  it('warns of a refusal by the cloud, which the rehearsal does not play', async () => {
    const bucket = resource('bucket', { refusal: { message: 'BucketNotEmpty' } });
    const world = await inMemory([CONFIG, bucket]);
    await world.tryDelete(bucket);
    await world.clock.advance(600_000);
    expect(await (await world.startProcess()).plan([bucket])).toMatchObject({
      blockers: [],
      warnings: [{ code: 'stuck', subject: { name: 'bucket' }, finding: { code: 'external-refused' } }],
      verdict: { status: 'warned' },
    });
  });

  it('warns of what a dump shows to be stuck, and exits 0', async () => {
    const { code, stdout } = await runCli([
      'plan',
      'xcluster/platform',
      '--from',
      'test/fixtures/cases/secret-gone.yaml',
    ]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/Warnings[^]*already stuck\. Secret\/prod-kubeconfig[^]*Rehearsed on a copy/);
  });

  it('says that it is too large to be rehearsed', async () => {
    const maps = Array.from({ length: MOST_REHEARSED }, (_, index) =>
      manifest(BUILT_IN.configMap, { name: `map-${index}`, namespace: 'big' }),
    );
    const world = await inMemory([namespace('big'), ...maps]);
    expect(await (await world.startProcess()).plan([namespace('big')])).toMatchObject({
      blockers: [],
      verdict: { status: 'skipped', message: expect.stringContaining('more than 2,000 objects') },
    });
  });
});

describe('a plan so large that most looks of its rehearsal are quick', () => {
  const others = Array.from({ length: 200 }, (_, index) => resource(`other-${index}`));

  it('is clean if it is right, and still shows its harm if it is not', async () => {
    const { plan, root } = await withFaultyPlanner([CONFIG, ...others]);
    expect((await plan(others)).verdict?.status).toBe('clean');
    const harmful = await plan([root, ...others]);
    expect(harmful.verdict?.status).toBe('harmful');
    expect(harmful.blockers).toEqual((await plan([root])).blockers);
  });
});
