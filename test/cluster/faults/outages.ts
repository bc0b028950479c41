import { once } from 'node:events';
import { createServer } from 'node:https';
import { json } from 'node:stream/consumers';
import { describe, it } from 'vitest';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { LABEL } from '../../support/marks';
import { crdOf, defineKind } from '@/lib/sandbox/kinds';
import { nameRefOf } from '@/lib/sandbox/objects';
import { manifest } from '@/lib/sandbox/platforms/builders';
import { expectFreshGraph } from '../../support/checks/fresh-graph';
import { eventually, type ControlPlane } from '../../support/control-plane';
import { listening } from '../../support/proxies';
import { applyStack, halfway, isUntouched, startProduct, startRun } from './setup';

/** A conversion webhook that answers nothing until it is revived. */
async function deadConverter(plane: ControlPlane) {
  const revival = new AbortController();
  const revived = once(revival.signal, 'abort');
  const server = createServer(plane.serving, async (incoming, outgoing) => {
    const [review] = await Promise.all([json(incoming).catch(() => undefined), revived]);
    if (!review) return;
    const { request, ...type } = review as {
      request: { uid: string; desiredAPIVersion: string; objects: object[] };
    };
    const convertedObjects = request.objects.map((object) => ({
      ...object,
      apiVersion: request.desiredAPIVersion,
    }));
    const response = { uid: request.uid, convertedObjects, result: { status: 'Success' } };
    outgoing.setHeader('content-type', 'application/json').end(JSON.stringify({ ...type, response }));
  });
  server.keepAliveTimeout = 0;
  const { port, close } = await listening(server);
  const clientConfig = { url: `https://127.0.0.1:${port}/convert`, caBundle: btoa(plane.ca) };
  const conversion = { strategy: 'Webhook', webhook: { clientConfig, conversionReviewVersions: ['v1'] } };
  return { conversion, close, revive: () => revival.abort() };
}

const DEAD_API: KubeObject = {
  apiVersion: 'apiregistration.k8s.io/v1',
  kind: 'APIService',
  metadata: { name: 'v1.dead.example.org' },
  spec: {
    group: 'dead.example.org',
    version: 'v1',
    service: { namespace: 'default', name: 'absent' },
    groupPriorityMinimum: 1,
    versionPriority: 1,
  },
};

/** Each of these upsets the whole cluster, so they run one at a time, and last. */
export function describeOutages(plane: ControlPlane) {
  describe('an outage in the cluster', () => {
    it('of the Usage webhook is shown and waited out', async (test) => {
      const product = await startProduct(plane, test);
      const { run, release, vpc } = await halfway(plane, product, 'hook');
      // The webhook is asked only about what has this label, which can outlast its Usages.
      await plane.admin.patch(nameRefOf(vpc), { metadata: { labels: { [LABEL.inUse]: 'true' } } });
      plane.setWebhookUp(false);
      test.onTestFinished(() => plane.setWebhookUp(true));
      await release();
      await run.reaches(vpc, 'stuck');
      test.expect((await run.stepOf(vpc)).detail).toContain('failed calling webhook "nousages.');
      test.expect(await isUntouched(plane, vpc)).toBe(true);

      plane.setWebhookUp(true);
      test.expect(await run.judged()).toMatchObject({ status: 'done' });
    });

    it('of the API server holds a run until it is back', async (test) => {
      const product = await startProduct(plane, test);
      const { run, release, subnet, vpc } = await halfway(plane, product, 'restart');
      const start = await plane.stopApiServer();
      await run.says(/in the cluster are not reaching Teardown.*cannot be reached/);
      const { state, stale, kinds, objects } = product.status();
      test.expect([state, stale.length > kinds.total / 2, objects > 0]).toEqual(['stale', true, true]);
      await start();
      // The history has to be watching again too, or it would lose the order in which these go.
      const touch = { metadata: { annotations: { 'example.org/touched': 'true' } } };
      for (const object of [subnet, vpc])
        await eventually('a write', () => plane.admin.patch(nameRefOf(object), touch).catch(() => undefined));
      await plane.history();
      await release();

      test.expect(await run.judged()).toMatchObject({ status: 'done' });
    });

    it('of a conversion webhook or an APIService leaves the other kinds to load, and a run to finish', async (test) => {
      const stack = await applyStack(plane, 'amid');
      const converter = await deadConverter(plane);
      test.onTestFinished(converter.close);
      const stored = defineKind('converted.example.org/v1alpha1', 'Gizmo');
      const crd = crdOf(stored, ['v1']);
      await plane.apply([{ ...crd, spec: { ...(crd.spec as object), conversion: converter.conversion } }]);
      const api = await plane.admin.create(DEAD_API);
      const gizmo = await eventually('the kind', () =>
        plane.admin.create(manifest(stored, { name: 'gizmo' })).catch(() => undefined),
      );
      await eventually('discovery', async () => (await plane.admin.discover()).failedGroups.length > 0);

      const product = await startProduct(plane, test, { longestStallMs: 1000 });
      const { source, status } = product;
      await source.synced;
      const unread = () => status().unread.map(({ name }) => name);
      await test.expect
        .poll(unread, { timeout: 60_000 })
        .toEqual(['gizmos.converted.example.org', 'dead.example.org']);
      await expectFreshGraph(plane, source.graph, { kinds: ({ kind }) => kind !== 'Gizmo' });
      test.expect(source.graph.resolve(refOf(gizmo)).presence).toBe('unknown');
      const run = await startRun(plane, product, 'amid', stack.root);
      test.expect(await product.teardowns.ended(run.id)).toMatchObject({
        status: 'done',
        warnings: [{ code: 'unread', message: test.expect.stringContaining('gizmos.converted.example.org') }],
      });

      converter.revive();
      await plane.admin.delete(refOf(api));
      await test.expect.poll(unread, { timeout: 60_000 }).toEqual([]);
      test.expect(source.graph.resolve(refOf(gizmo)).presence).toBe('present');
      await run.judged();
    });
  });
}
