import { describe, expect, it } from 'vitest';
import { composite, usage } from '@/lib/sandbox/platforms/builders';
import { CROSSPLANE } from '@/lib/sandbox/platforms/catalog';
import { eventually, type ControlPlane } from '@/test/support/control-plane';
import { teardownOn } from '@/test/support/on-plane';
import type { Doctor } from './doctor';
import { actsOn, roles } from './setup';

export function describeUsages(plane: ControlPlane, doctor: Doctor) {
  const teardown = teardownOn(plane);
  const { remove, expectFreed } = actsOn(plane);

  describe.concurrent('repairing a Usage frees the object and leaks nothing', () => {
    it('in-use: tearing down the user', async () => {
      const { objects, role, kinds, meta } = roles('used');
      await plane.apply([
        ...objects,
        role('a'),
        role('b'),
        usage(kinds.usage, meta('u'), { of: role('a'), by: role('b') }),
      ]);
      await expect(remove(role('a'))).rejects.toThrow('in-use');
      const { code, answer } = await teardown.json(['why', 'role.iam.aws.upbound.io/used-a']);
      expect([code, answer.findings[0].cause.name]).toEqual([3, 'used-b']);
      for (const command of answer.findings[0].remedies[0].commands as string[]) {
        expect((await teardown.run([...command.split(' ').slice(1), '--yes'])).code).toBe(0);
      }
      await expectFreed('used', role('a'), role('b'));
    });

    it('protected: lifting the protection, which replays the delete', async () => {
      const { objects, role, meta } = roles('kept');
      await plane.apply([
        ...objects,
        role('a'),
        usage(CROSSPLANE.clusterUsage, meta('u'), { of: role('a'), reason: 'Audit', replayDeletion: true }),
      ]);
      await expect(remove(role('a'))).rejects.toThrow('in-use');
      await doctor.apply(await doctor.finds('protected', role('a')), 'remove-usage');
      await expectFreed('kept', role('a'));
    });

    it('stale-usage: removing the Usage', async () => {
      const { objects, role, kinds, meta } = roles('stale');
      const guard = usage(kinds.usage, meta('u'), { of: role('a'), by: role('never-made') });
      await plane.apply([...objects, role('a')]);
      await plane.admin.create(guard);
      await eventually('the label', async () => (await plane.get(role('a')))?.metadata.labels);
      await doctor.apply(await doctor.finds('stale-usage', role('a')), 'remove-usage');
      await plane.waitUntilGone(guard);
      await remove(role('a'));
      await expectFreed('stale', role('a'));
    });

    it('deadlock: deleting again in the background', async () => {
      const { objects, role, kinds, meta } = roles('circle');
      const by = composite(kinds.composites.services, meta('services'), []);
      const guard = usage(kinds.usage, meta('u'), { of: role('a'), by, replayDeletion: true });
      await plane.apply([
        ...objects,
        role('a'),
        composite(kinds.composites.services, meta('services'), [guard]),
      ]);
      await expect(remove(role('a'))).rejects.toThrow('in-use');
      await remove(by, 'Foreground');
      await doctor.apply(await doctor.finds('deadlock', by), 'delete-in-background');
      await expectFreed('circle', by, guard, role('a'));
    });

    it('usage-ineffective: a ClusterUsage in its place makes the protection hold', async () => {
      const { objects, role, meta } = roles('scope');
      const ends = { of: role('a'), reason: 'Keep it' };
      await plane.apply([...objects, role('a'), usage(CROSSPLANE.usage, meta('u'), ends)]);
      await doctor.apply(await doctor.finds('usage-ineffective', role('a')), 'remove-usage');
      await plane.waitUntilGone(usage(CROSSPLANE.usage, meta('u'), ends));
      await plane.apply([usage(CROSSPLANE.clusterUsage, meta('u'), ends)]);
      await expect(remove(role('a'))).rejects.toThrow('Keep it');
    });
  });
}
