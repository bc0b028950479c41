import { describe, expect, it } from 'vitest';
import { refOf } from '@/lib/model/kube-object';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { nameRefOf } from '@/lib/sandbox/objects';
import { manifest, namespace } from '@/lib/sandbox/platforms/builders';
import { eventually, type ControlPlane } from '@/test/support/control-plane';
import type { Doctor } from './doctor';
import { actsOn } from './setup';

const ABSENT_SERVICE = { name: 'absent', namespace: 'default' };

export function describeKubernetes(plane: ControlPlane, doctor: Doctor) {
  const { remove } = actsOn(plane);

  describe.concurrent('removing what Kubernetes waits for frees the object', () => {
    it('held-by-dependent: deleting the finished Pod', async () => {
      const meta = (name: string) => ({ name, namespace: 'volume' });
      const requests = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
      const cache = {
        apiVersion: 'v1',
        kind: 'PersistentVolumeClaim',
        metadata: meta('cache'),
        spec: requests,
      };
      const volumes = [{ name: 'cache', persistentVolumeClaim: { claimName: 'cache' } }];
      const pod = manifest(BUILT_IN.pod, meta('build'), {
        spec: { nodeName: 'n1', volumes, containers: [{ name: 'a', image: 'a' }] },
      });
      await plane.admin.create(namespace('volume'));
      await plane.admin.create(cache);
      await eventually('the Pod to be admitted', () => plane.admin.create(pod).catch(() => undefined));
      await plane.admin.patch(nameRefOf(pod), { status: { phase: 'Succeeded' } }, 'status');
      await remove(cache);
      expect(await doctor.apply(await doctor.finds('held-by-dependent', cache), 'delete')).toMatchObject([
        { ref: { name: 'build' }, status: 'applied' },
      ]);
      await plane.waitUntilGone(cache);
    });

    it('api-unavailable: removing the one dead webhook', async () => {
      const webhook = (name: string, resource: string) => ({
        name,
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        clientConfig: { service: ABSENT_SERVICE },
        rules: [{ operations: ['DELETE'], apiGroups: [''], apiVersions: ['v1'], resources: [resource] }],
        namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'hooked' } },
      });
      const webhooks = [webhook('other.example.org', 'services'), webhook('dead.example.org', 'configmaps')];
      const policy = await plane.admin.create({
        apiVersion: 'admissionregistration.k8s.io/v1',
        kind: 'ValidatingWebhookConfiguration',
        metadata: { name: 'policy' },
        webhooks,
      });
      await plane.apply([
        namespace('hooked'),
        manifest(BUILT_IN.configMap, { name: 'c', namespace: 'hooked' }),
      ]);
      await remove(namespace('hooked'));
      await doctor.apply(await doctor.finds('api-unavailable', namespace('hooked')), 'remove-webhook');
      await plane.waitUntilGone(namespace('hooked'));
      expect((await plane.get(policy))!.webhooks).toEqual((policy.webhooks as object[]).slice(0, 1));
    });
  });

  // A dead API holds every namespace, so this one runs alone.
  it('frees a namespace by removing the dead APIService, or by the pasted finalize command', async () => {
    const spec = {
      group: 'dead.example.org',
      version: 'v1',
      service: ABSENT_SERVICE,
      groupPriorityMinimum: 1,
      versionPriority: 1,
    };
    const service = await plane.admin.create({
      apiVersion: 'apiregistration.k8s.io/v1',
      kind: 'APIService',
      metadata: { name: 'v1.dead.example.org' },
      spec,
    });
    const [mended, forced] = [namespace('mended'), namespace('forced')];
    await plane.apply([mended, forced]);
    await Promise.all([remove(mended), remove(forced)]);

    await eventually('the command to work', async () => {
      const [command] = doctor.remedyOf(
        await doctor.finds('api-unavailable', forced),
        'remove-finalizer',
      ).commands;
      return (await doctor.paste(command!)).code === 0;
    });
    expect(await plane.get(forced)).toBeUndefined();

    const finding = await doctor.finds('api-unavailable', mended);
    expect(finding.cause).toEqual(refOf(service));
    await doctor.apply(finding, 'remove-api-service');
    await plane.waitUntilGone(mended);
  });
}
