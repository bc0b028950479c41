import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import { scopeOf } from '@/lib/diagnose/scope';
import { rootOf } from '@/lib/graph/family';
import type { Resource } from '@/lib/model/resource';
import { argoApplication, kustomization } from '@/lib/sandbox/platforms/gitops';
import type { Source } from '@/lib/source/source';
import { statusOf } from '@/lib/source/source-status';
import { buildView } from '@/lib/view/build-view';
import { LENSES } from '@/lib/view/view';
import { generate } from '../../support/generated/platform';
import { recipes } from '../../support/generated/recipe';
import { configMap, inOps, underGitOps } from '../../support/gitops';
import { resource, usage, xr } from '../../support/manifests';
import { inMemory } from '../../support/memory';
import {
  answersAbout,
  clusterOf,
  named,
  rehearsalOf,
  sandboxSource,
  throughFile,
  withoutTransient,
} from './support';

const DUMPS = ['cases', 'recorded/v1', 'recorded/v2']
  .map((folder) => `test/fixtures/${folder}`)
  .flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`))
  .filter((file) => file.endsWith('.yaml'));

const findingsOf = ({ graph, clock }: Source) => diagnose(graph, { now: clock.now() });

function topsOf({ graph }: Source) {
  const tops = new Set([...graph.resources()].map((resource) => rootOf(graph, resource)));
  return [...tops].filter(({ kind }) => kind !== 'Event');
}

function expectSameStack(source: Source, top: Resource, members: Iterable<Resource> = [top]) {
  const stack = throughFile(source, { targets: [top.ref] });
  for (const member of members) {
    expect(answersAbout(stack, member), `${member.ref.name} of ${top.ref.name}`).toEqual(
      answersAbout(source, member),
    );
  }
  return stack;
}

let sandbox: Source;
beforeAll(async () => void (sandbox = await sandboxSource()));

describe('a snapshot of everything', () => {
  it('has the graph, views, findings, plans and rehearsal of its source', async () => {
    const copy = throughFile(sandbox);
    expect([...copy.graph.resources()].map(withoutTransient)).toEqual(
      [...sandbox.graph.resources()].map(withoutTransient),
    );
    expect(statusOf(copy)).toEqual(statusOf(sandbox));
    for (const lens of [undefined, ...LENSES]) {
      const viewOf = ({ graph, clock }: Source) => buildView(graph, { lens, expand: [] }, clock.now());
      expect(viewOf(copy)).toEqual(viewOf(sandbox));
    }
    expect(findingsOf(sandbox).length).toBeGreaterThan(3);
    expect(findingsOf(copy)).toEqual(findingsOf(sandbox));
    for (const top of topsOf(sandbox)) expect(answersAbout(copy, top)).toEqual(answersAbout(sandbox, top));
    const staging = named(sandbox, 'Cluster/staging-platform');
    expect(await rehearsalOf(copy, staging)).toEqual(await rehearsalOf(sandbox, staging));
  });
});

describe('a snapshot of one stack', () => {
  it('says what its source says of each stack in the sandbox, and makes up no finding', () => {
    const real = new Set(findingsOf(sandbox).map(({ id }) => id));
    for (const top of topsOf(sandbox)) {
      const stack = expectSameStack(sandbox, top);
      const asked = answersAbout(sandbox, top).findings.map(({ id }) => id);
      for (const { id, summary } of findingsOf(stack)) expect([...real, ...asked], summary).toContain(id);
    }
  });

  it('still shows each finding of the sandbox, in the stack of its subject', () => {
    for (const { id, subject, cause, message } of findingsOf(sandbox)) {
      const stack = throughFile(sandbox, { targets: [subject] });
      expect(findingsOf(stack).find((finding) => finding.id === id)).toMatchObject({ cause, message });
      expect(stack.graph.size).toBeLessThan(sandbox.graph.size / 2);
    }
  });

  it.each(DUMPS)('says what its source says in %s', (file) => {
    const source = clusterOf(file);
    const stuck = findingsOf(source).flatMap(({ subject }) => source.graph.get(subject.uid!) ?? []);
    const stacks = topsOf(source).filter(({ role }) =>
      ['claim', 'composite', 'package', 'namespace'].includes(role),
    );
    expect([...stuck, ...stacks]).not.toEqual([]);
    for (const top of new Set([...stuck, ...stacks])) expectSameStack(source, top);
  });

  it('says what its source says under Argo CD and Flux, whichever object is taken', async () => {
    const [used, user] = [xr('used', resource('part')), resource('user')];
    const child = argoApplication(inOps('child'), [used, configMap('a')]);
    const flux = kustomization(inOps('flux'), [user, configMap('b')]);
    const world = await underGitOps([
      argoApplication(inOps('root'), [child]),
      flux,
      usage('guard', { of: used, by: user }),
    ]);
    async function expectAllSame() {
      const objects = [...world.graph.resources()].filter(
        ({ role, kind }) => role !== 'crd' && kind !== 'Event',
      );
      for (const object of objects) {
        const stack = expectSameStack(world.source, object);
        expect(await rehearsalOf(stack, object)).toEqual(await rehearsalOf(world.source, object));
      }
    }
    await expectAllSame();
    expect(await world.tryDelete(child)).toBe(true);
    await world.clock.advance(600_000);
    expect(findingsOf(world.source)).not.toEqual([]);
    await expectAllSame();
  });

  it('gives the same answers and rehearsal on generated platforms', async () => {
    const check = fc.asyncProperty(recipes, async (recipe) => {
      const platform = generate(recipe);
      const world = await inMemory(platform.objects, { kinds: platform.kinds, crossplane: recipe.switches });
      for (const { usage } of platform.nodes) if (usage?.refused) await world.tryDelete(usage.of.manifest);
      const { source } = await world.startProcess();
      world.simulation.stop();
      const top = source.graph.get(world.uidOf(platform.targets[0]!.manifest))!;
      const stack = expectSameStack(source, top, scopeOf(source.graph, [top]));
      expect(await rehearsalOf(stack, top)).toEqual(await rehearsalOf(source, top));
    });
    await fc.assert(check, { numRuns: Number(process.env.SNAPSHOT_RUNS ?? 25), seed: 1, endOnFailure: true });
  });
});
