import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { atOnce } from '@/lib/model/work';
import { rehearse } from '@/lib/rehearse/rehearse';
import { withVerdict } from '@/lib/rehearse/verdict';
import { findOperators } from '@/lib/sandbox/copy/find-operators';
import { GITOPS } from '@/lib/sandbox/gitops/kinds';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { mergePatch } from '@/lib/sandbox/json';
import { RBAC } from '@/lib/sandbox/operators/rights';
import { managed, manifest, namespace } from '@/lib/sandbox/platforms/builders';
import { CATALOG, WIDGET } from '@/lib/sandbox/platforms/catalog';
import { kustomization } from '@/lib/sandbox/platforms/gitops';
import { operator, type OperatorOptions } from '@/lib/sandbox/platforms/operators';
import { redactPlan } from '@/lib/server/visibility/redact-plan';
import { redactRehearsal } from '@/lib/server/visibility/redact-rehearsal';
import type { Visibility } from '@/lib/server/visibility/visibility';
import { refsIn, Redactor } from '@/lib/server/visibility/redactor';
import { CONFIG } from '../../support/manifests';
import { inMemory } from '../../support/memory';

const finalizer = 'example.org/cleanup';
const meta = { name: 'orders', namespace: 'shop', finalizers: [finalizer] };
const widget = manifest(WIDGET, meta);
const settings = manifest(BUILT_IN.configMap, meta);
const install = (options: Partial<OperatorOptions> = {}) =>
  operator({ name: 'widgets', namespace: 'ops', finalizer, kinds: [WIDGET, BUILT_IN.configMap], ...options });
const ours = install();
const PARTS = ['deployment', 'account', 'credentials', 'role', 'binding'] as const;

async function worldOf(objects: KubeObject[]) {
  const world = await inMemory([namespace('ops'), namespace('shop'), ...objects], {
    kinds: [...Object.values(RBAC), GITOPS.kustomization],
  });
  const process = await world.startProcess();
  return {
    ...world,
    ...process,
    /** What becomes of one of these, if all are deleted at once. */
    async afterPlainDelete(targets: KubeObject[], subject = targets[0]!) {
      const { plain } = await rehearse(process.graph, await process.plan(targets), world.clock.now());
      return plain.fates.find(({ ref }) => ref.name === subject.metadata.name);
    },
    /** The verdict on a plan from which a fault of the planner has taken every wait. */
    async withoutOrder(targets: KubeObject[]) {
      const plan = await process.plan(targets);
      return withVerdict(process.source, {
        ...plan,
        removes: plan.removes.map((step) => ({ ...step, waitsFor: [] })),
      });
    },
    async isReleased(object: KubeObject) {
      await world.tryDelete(object);
      await world.clock.advance(120_000);
      return world.simulation.get(object) === undefined;
    },
  };
}

describe('an operator in the sandbox', () => {
  it.for(PARTS)('removes no finalizer without its %s, and goes on once that is back', async (part) => {
    const { tryDelete, isReleased, wait, simulation } = await worldOf([...Object.values(ours), widget]);
    await tryDelete(ours[part]);
    expect(await isReleased(widget)).toBe(false);
    await wait(simulation.apply([ours[part]]));
    expect(await isReleased(widget)).toBe(true);
  });

  it('removes it only where it has rights', async () => {
    const elsewhere = manifest(WIDGET, { ...meta, namespace: 'ops' });
    const { isReleased } = await worldOf([...Object.values(install({ serves: 'shop' })), widget, elsewhere]);
    expect([await isReleased(widget), await isReleased(elsewhere)]).toEqual([true, false]);
  });
});

describe.for([widget, settings])('the rehearsal of a $kind with a finalizer', (object) => {
  it.for(PARTS)("strands it if the operator's %s goes too early", async (part) => {
    const { afterPlainDelete } = await worldOf([...Object.values(ours), object]);
    expect(await afterPlainDelete([object, ours[part]])).toMatchObject({
      fate: 'stranded',
      cause: { kind: ours[part].kind },
    });
  });

  it('is not clean if the plan does not keep the operator until last', async () => {
    const { withoutOrder } = await worldOf([...Object.values(ours), object]);
    // The run's own check stops it before it does harm.
    expect((await withoutOrder([object, ...Object.values(ours)])).verdict?.status).toBe('warned');
  });

  it('finds the operator by itself, where the planner knows of none', async () => {
    const { simulation } = await worldOf([...Object.values(ours), object]);
    const objects = simulation.objects();
    const found = findOperators({ objects, kinds: [] }, () => ({
      workloads: [ours.deployment],
      rolesAndBindings: objects,
      known: () => [],
    }));
    expect(Object.values(found)).toMatchObject([
      [{ parts: [{ kind: 'Deployment' }, { kind: 'ServiceAccount' }, { kind: 'Secret' }] }],
    ]);
  });

  it('is clean if the operator goes last, which a plain delete does not see to', async () => {
    const { plan, graph, clock } = await worldOf([...Object.values(ours), object]);
    const planned = await plan([object, ...Object.values(ours)]);
    expect(planned.verdict).toEqual({
      status: 'clean',
      message: expect.not.stringContaining('not rehearsed'),
    });
    const { plain } = await rehearse(graph, planned, clock.now());
    expect(plain.fates.at(-1)).toMatchObject({ ref: { name: 'orders' }, fate: 'stranded' });
  });

  it('lets it go if the operator that goes serves another namespace', async () => {
    const [here, there] = [install({ serves: 'shop' }), install({ name: 'other', serves: 'ops' })];
    const { afterPlainDelete } = await worldOf([...Object.values(here), ...Object.values(there), object]);
    expect(await afterPlainDelete([object, there.deployment])).toMatchObject({ fate: 'gone' });
  });

  it('lets it go if the operator keeps another binding that is enough', async () => {
    const spare = mergePatch(ours.binding, { metadata: { name: 'spare' } }) as KubeObject;
    const { afterPlainDelete } = await worldOf([...Object.values(ours), spare, object]);
    expect(await afterPlainDelete([object, ours.binding])).toMatchObject({ fate: 'gone' });
  });

  it('is not clean if a person lets the operator go while the object stays', async () => {
    const { plan } = await worldOf([...Object.values(ours), object]);
    const { verdict, blockers, warnings } = await plan([ours.deployment], { override: ['references'] });
    expect([verdict?.status, blockers]).toEqual(['warned', []]);
    expect(warnings).toContainEqual(
      expect.objectContaining({ code: 'rehearsal', subject: expect.objectContaining({ name: 'orders' }) }),
    );
  });

  it('takes an operator that cannot be found to be running, and says so', async () => {
    const { plan, graph, clock } = await worldOf([object]);
    const planned = await plan([object]);
    const caveat = /\(example\.org\/cleanup\), so their removal was assumed and not rehearsed/;
    expect(planned.verdict).toEqual({ status: 'clean', message: expect.stringMatching(caveat) });
    const rehearsal = await rehearse(graph, planned, clock.now());
    expect(rehearsal.assumptions.join()).toMatch(caveat);

    const visibility = { isPartial: true, allows: ({ kind }) => kind !== object.kind } as Visibility;
    const redactor = new Redactor(visibility, { scopesNaming: () => [] }, graph.catalog, refsIn(planned));
    for (const seen of [
      atOnce(redactPlan(planned, redactor)).verdict,
      redactRehearsal(rehearsal, redactor).assumptions,
    ])
      expect(JSON.stringify(seen)).toContain('for some finalizers, so their removal was assumed');
  });
});

function heldBy(manager: string, name: string) {
  const managedFields = [
    { manager, fieldsV1: { 'f:metadata': { 'f:finalizers': { [`v:"${name}"`]: {} } } } },
  ];
  return mergePatch(settings, { metadata: { finalizers: [name], managedFields } }) as KubeObject;
}

it('blocks a plan that strands an object, though the planner only guessed at its controller', async () => {
  const held = heldBy('hooks', 'widgets.example/hold');
  const { withoutOrder } = await worldOf([...Object.values(ours), held]);
  const { verdict, blockers } = await withoutOrder([held, ours.deployment]);
  expect(verdict?.status).toBe('harmful');
  expect(blockers).toMatchObject([
    { code: 'rehearsal', subject: { name: 'orders' }, cause: { kind: 'Deployment' } },
  ]);
});

it('does not take a workload for the controller of a built-in kind only because it may update that kind', async () => {
  const bystander = install({ name: 'reloader', kinds: [BUILT_IN.configMap] });
  const held = heldBy('backup-agent', 'backup.cloud.example/hold');
  const { plan, graph, clock } = await worldOf([...Object.values(bystander), held]);
  const { plain } = await rehearse(graph, await plan([bystander.deployment, held]), clock.now());
  expect(plain.fates.map(({ fate }) => fate)).toEqual(['gone', 'gone']);
});

describe("Flux's own controller", () => {
  const flux = install({ name: 'kustomize-controller', kinds: [GITOPS.kustomization] });
  const app = kustomization({ name: 'app', namespace: 'shop' }, [
    manifest(BUILT_IN.configMap, { name: 'a', namespace: 'shop' }),
  ]);

  it('prunes nothing once it is gone', async () => {
    const { afterPlainDelete } = await worldOf([...Object.values(flux), app]);
    expect(await afterPlainDelete([flux.binding, app], app)).toMatchObject({ fate: 'stranded' });
  });

  it('lasts long enough in a plan of the Kustomization that installed it', async () => {
    const root = kustomization({ name: 'root', namespace: 'ops' }, [...Object.values(flux), app]);
    const { plan } = await worldOf([root]);
    const { verdict, blockers } = await plan([root], { override: ['guard-rails'] });
    expect([verdict?.status, blockers]).toEqual(['clean', []]);
  });
});

describe.for(['needs', 'ids'])('a cloud resource that another one names in its %s', (how) => {
  const { vpc: vpcKind, subnet: subnetKind } = CATALOG.v1.managed;
  const annotations = { 'crossplane.io/external-name': 'vpc-0a1b2c3d4e5f67890' };
  const vpc = managed(vpcKind, { name: 'main', annotations }, { config: CONFIG });
  const subnet = managed(
    subnetKind,
    { name: 'a' },
    { config: CONFIG, [how]: { [how === 'ids' ? 'vpcId' : 'vpcIdRef']: vpc } },
  );

  it('is refused by the cloud until that one is gone', async () => {
    const { isReleased } = await worldOf([CONFIG, vpc, subnet]);
    expect([await isReleased(vpc), await isReleased(subnet), await isReleased(vpc)]).toEqual([
      false,
      true,
      true,
    ]);
  });

  it('is refused in a rehearsal too, unless a person has overridden the reference', async () => {
    const { plan, graph, clock } = await worldOf([CONFIG, vpc, subnet]);
    const planned = await plan([vpc], { override: ['references'] });
    expect([planned.blockers, planned.warnings.filter(({ code }) => code === 'stuck')]).toEqual([[], []]);
    const { plain } = await rehearse(graph, planned, clock.now());
    expect(plain.fates).toContainEqual(
      expect.objectContaining({ fate: 'stranded', why: expect.stringContaining('DependencyViolation') }),
    );
  });
});
