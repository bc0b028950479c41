import { describe, expect, it } from 'vitest';
import { ANNOTATION } from '../../support/marks';
import { BUILT_IN, crdOf } from '@/lib/sandbox/kinds';
import { controllingOwner, nameRefOf } from '@/lib/sandbox/objects';
import { claim, composite, managed, manifest } from '@/lib/sandbox/platforms/builders';
import { CLAIMS, managedKind } from '@/lib/sandbox/platforms/catalog';
import { installedPackage } from '@/lib/sandbox/platforms/packages';
import type { ControlPlane } from '@/test/support/control-plane';
import { teardownOn } from '@/test/support/on-plane';
import type { Doctor } from './doctor';
import { actsOn, roles } from './setup';

export const QUEUE = managedKind('v1', 'sqs.aws.upbound.io', 'Queue');

export function describeControllers(plane: ControlPlane, doctor: Doctor) {
  const teardown = teardownOn(plane);
  const { remove, annotate, expectFreed } = actsOn(plane);

  describe.concurrent('getting a controller to go on frees the object and leaks nothing', () => {
    it('paused: `delete` on a terminating namespace ends in the finding, and unpausing finishes it', async () => {
      const { objects, role, kinds, meta, namespace: home } = roles('paused');
      const app = claim(
        CLAIMS.app,
        meta('claim'),
        composite(kinds.composites.app, meta('app'), [role('a')]),
        { deletePolicy: 'Foreground' },
      );
      await plane.apply([...objects, app]);
      await annotate(app, ANNOTATION.paused, 'true');
      await remove(home);
      const finding = await doctor.finds('paused', home);

      const { code, answer } = await teardown.json([
        'delete',
        'namespace/paused',
        '--yes',
        '--timeout',
        '5s',
      ]);
      expect(answer.findings[0]).toMatchObject({ code: 'paused', cause: { name: 'paused-claim' } });
      expect(code).toBe(3);

      await doctor.apply(finding, 'unpause');
      await expectFreed('paused', home);
      expect(doctor.journalOf('paused-claim')).toMatchObject([
        {
          format: 1,
          type: 'intent',
          actor: 'teardown',
          replaced: { metadata: { annotations: { [ANNOTATION.paused]: 'true' } } },
        },
        { format: 1, type: 'outcome', status: 'applied' },
      ]);
    });

    it('create-pending: clearing the annotation', async () => {
      const { objects, role } = roles('pending');
      await plane.apply([...objects, role('a')]);
      await annotate(role('a'), ANNOTATION.createPending, new Date().toISOString());
      await remove(role('a'));
      await doctor.apply(await doctor.finds('create-pending', role('a')), 'clear-pending-create');
      await expectFreed('pending', role('a'));
    });

    it('controller-missing: a provider that comes back carries out its deletes', async () => {
      const { objects, meta, awsConfig: config } = roles('down');
      const provider = installedPackage('provider', 'provider-aws-sqs', []);
      const queue = managed(QUEUE, meta('q'), { config });
      await plane.apply([...objects, ...provider.objects, queue]);
      const ownerReferences = [controllingOwner((await plane.get(provider.revision))!)];
      await plane.admin.patch(nameRefOf(crdOf(QUEUE)), { metadata: { ownerReferences } });
      const labels = { app: 'sqs' };
      const spec = {
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers: [{ name: 'a', image: 'a' }] } },
      };
      const runtime = manifest(BUILT_IN.deployment, meta('runtime'), { spec });
      await plane.admin.create({ ...runtime, metadata: { ...runtime.metadata, ownerReferences } });
      const status = { conditions: [{ type: 'Available', status: 'False' }] };
      await plane.admin.patch(nameRefOf(runtime), { status }, 'status');
      await remove(queue);
      expect((await doctor.finds('controller-missing', queue)).cause.name).toBe(
        provider.revision.metadata.name,
      );
      // With no kubelet a Deployment never gets ready, so the provider comes back as if run from outside.
      await remove(runtime);
      await expectFreed('down', queue);
    });
  });
}
