import { describe, expect, it } from 'vitest';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { composite, manifest, ownedBy, usage } from '@/lib/sandbox/platforms/builders';
import { WIDGET } from '@/lib/sandbox/platforms/catalog';
import { eventually, type ControlPlane } from '@/test/support/control-plane';
import { teardownOn } from '@/test/support/on-plane';
import { doctorOn } from './doctor';
import { actsOn, roles } from './setup';

/** For a control plane with no garbage collector. */
export function describeLeftovers(plane: ControlPlane) {
  const doctor = doctorOn(plane);
  const { remove, expectFreed } = actsOn(plane);

  describe.concurrent('repairing what nothing collected', () => {
    it('owner-gone: deleting the leftover', async () => {
      const owner = manifest(WIDGET, { name: 'owner' });
      const leftover = ownedBy(owner, manifest(BUILT_IN.configMap, { name: 'leftover' }));
      await plane.apply([owner, leftover]);
      await remove(owner);
      await doctor.apply(await doctor.finds('owner-gone', leftover), 'delete');
      expect(await plane.get(leftover)).toBeUndefined();
    });

    it('delete-not-retried: deleting again', async () => {
      const { objects, role, kinds, meta } = roles('retry');
      const parent = composite(kinds.composites.app, meta('app'), [role('a')]);
      const guard = usage(kinds.usage, meta('u'), { of: role('a'), reason: 'For now' });
      await plane.apply([...objects, parent, guard]);
      await expect(remove(role('a'))).rejects.toThrow('in-use');
      await remove(parent);
      await remove(guard);
      await doctor.apply(await doctor.finds('delete-not-retried', role('a')), 'delete-again');
      await expectFreed('retry', role('a'));
    });

    it('ownership-conflict: tearing down the leftover', async () => {
      const { objects, role, kinds, meta } = roles('again');
      const parent = composite(kinds.composites.app, meta('app'), [role('a')]);
      await plane.apply([...objects, parent]);
      await remove(parent);
      await plane.waitUntilGone(parent);
      const { uid } = (await plane.admin.create(parent)).metadata;
      const [command] = doctor.remedyOf(
        await doctor.finds('ownership-conflict', parent),
        'teardown',
      ).commands;
      const { stdout } = await teardownOn(plane).run([
        ...command!.split(' ').slice(1),
        '--yes',
        '--timeout',
        '20s',
      ]);
      await eventually(
        `the new owner to take over:\n${stdout}`,
        async () => (await plane.get(role('a')))?.metadata.ownerReferences?.[0]?.uid === uid,
        30_000,
      );
      await eventually('its new external resource', () => plane.cloud.has(role('a')));
      expect(plane.cloud.eventsOf(role('a')).map(({ event }) => event)).toEqual([
        'created',
        'delete-requested',
        'gone',
        'created',
      ]);
    });
  });
}
