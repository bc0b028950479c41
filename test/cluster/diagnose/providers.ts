import { describe, expect, it } from 'vitest';
import { nameRefOf } from '@/lib/sandbox/objects';
import { databaseNamespace } from '@/lib/sandbox/platforms/topologies';
import { eventually, type ControlPlane } from '@/test/support/control-plane';
import { teardownOn } from '@/test/support/on-plane';
import type { Doctor } from './doctor';
import { actsOn, roles } from './setup';

export function describeProviders(plane: ControlPlane, doctor: Doctor) {
  const teardown = teardownOn(plane);
  const { remove, annotate, expectFreed } = actsOn(plane);

  describe.concurrent('repairing what a provider lacks frees the object and leaks nothing', () => {
    it('prerequisite-missing: restoring the Secret, which a dump by kubectl names too', async () => {
      const { objects, role, awsSecret } = roles('secret');
      await plane.apply([...objects, role('a')]);
      await remove(awsSecret);
      await eventually('the provider to miss it', async () => {
        await annotate(role('a'), 'poke', String(Date.now()));
        return JSON.stringify((await plane.get(role('a')))?.status).includes('not found');
      });
      await remove(role('a'));
      expect((await doctor.finds('prerequisite-missing', role('a'))).cause).toMatchObject(
        nameRefOf(awsSecret),
      );

      let stdin = '';
      for (const kinds of ['namespaces,apiservices,leases,events', 'crossplane', 'absent']) {
        const { stdout, stderr } = await plane.kubectl([
          'get',
          kinds,
          '-A',
          '-o',
          'yaml',
          '--show-managed-fields',
        ]);
        stdin += `$ kubectl get ${kinds}\n${stderr}${stdout}`;
      }
      const { answer } = await teardown.json(['why', 'role/secret-a', '--from', '-'], { stdin });
      expect(answer.findings).toMatchObject([{ code: 'prerequisite-missing', cause: nameRefOf(awsSecret) }]);

      await plane.admin.create(awsSecret);
      await expectFreed('secret', role('a'));
    });

    it('external-refused: clearing the obstacle', async () => {
      const { objects, schema, database } = databaseNamespace({
        prefix: 'table',
        holdsTable: true,
        timeScale: 0.1,
      });
      await plane.apply(objects);
      await remove(schema);
      await remove(database);
      expect((await doctor.finds('external-refused', schema)).message).toContain('2BP01');
      await plane.admin.patch(nameRefOf(schema), { spec: { forProvider: { dropBehavior: 'CASCADE' } } });
      await expectFreed('table', schema, database);
    });

    it('external-unreachable: bringing back what the provider connects to', async () => {
      const { objects, role } = roles('away');
      const guest = role('guest', { hostedOn: role('host') });
      await plane.apply([...objects, role('host'), guest]);
      await remove(role('host'));
      await plane.waitUntilGone(role('host'));
      await remove(guest);
      expect((await doctor.finds('external-unreachable', guest)).message).toContain('no such host');
      await plane.apply([role('host')]);
      await plane.waitUntilGone(guest);
      expect(plane.cloud.has(guest)).toBe(false);
    });
  });
}
