import { describe, it } from 'vitest';
import { nameRefOf } from '@/lib/sandbox/objects';
import { managed, ownedBy, providerConfig, usage } from '@/lib/sandbox/platforms/builders';
import { CATALOG } from '@/lib/sandbox/platforms/catalog';
import { hold } from '../../browser/support/holds';
import { eventually, type ControlPlane } from '../../support/control-plane';
import { halfway, isUntouched, startProduct, startRun } from './setup';

const { managed: kinds, providers, usage: usageKind } = CATALOG.v1;

export function describeOtherPeople(plane: ControlPlane) {
  describe.concurrent('what someone else does during a run', () => {
    it.for([
      { prefix: 'used', what: 'Usage', code: 'outside-user' },
      { prefix: 'grown', what: 'child', code: 'grown' },
    ])('stops it when that is a new $what', async ({ prefix, what, code }, test) => {
      const product = await startProduct(plane, test);
      const { run, release, config, root, vpc } = await halfway(plane, product, prefix);
      const newcomer = managed(kinds.role, { name: `${prefix}-newcomer` }, { config });
      const added =
        what === 'Usage'
          ? [newcomer, usage(usageKind, { name: `${prefix}-usage` }, { of: vpc, by: newcomer })]
          : [ownedBy(root, newcomer, { controller: false })];
      await plane.apply(added);
      await eventually('the graph', () => added.every((one) => product.source.graph.find(nameRefOf(one))));
      await release();

      const { status, blockers } = await run.judged();
      test.expect(status).toBe('blocked');
      test.expect(blockers).toContainEqual(
        test.expect.objectContaining({
          code,
          message: test.expect.stringContaining(`Role/${prefix}-newcomer`),
        }),
      );
      test.expect([await isUntouched(plane, vpc), await isUntouched(plane, newcomer)]).toEqual([true, true]);
    });

    it('finishes when a target has been deleted for it, and leaves alone one that was made again', async (test) => {
      const product = await startProduct(plane, test);
      const config = providerConfig(providers.aws.config, { name: 'raced-aws' });
      const later = (name: string) => managed(kinds.role, { name }, { config, deletionMs: 50 });
      const [deleted, remade] = [later('raced-deleted'), later('raced-remade')];
      const first = managed(
        kinds.cluster,
        { name: 'raced-first' },
        { config, deletionMs: 50, refs: { roleRefs: [deleted, remade] } },
      );
      await plane.apply([config, deleted, remade, first]);
      const release = await hold(plane, first);
      const run = await startRun(plane, product, 'raced', first, deleted, remade);
      await run.reaches(first, 'deleting');
      for (const target of [deleted, remade]) await plane.admin.delete(nameRefOf(target));
      await plane.waitUntilGone(deleted, remade);
      await plane.apply([remade]);
      await run.reaches(remade, 'recreated');
      await release();

      test.expect(await run.judged()).toMatchObject({
        status: 'recreated',
        message: 'Role/raced-remade came back. Something is making it again.',
      });
      test
        .expect([(await run.stepOf(deleted)).state, await isUntouched(plane, remade)])
        .toEqual(['gone', true]);
    });
  });
}
