import { describe, it } from 'vitest';
import { manifest, ownedBy } from '@/lib/sandbox/platforms/builders';
import { WIDGET } from '@/lib/sandbox/platforms/catalog';
import { eventually, type ControlPlane } from '../../support/control-plane';
import { asking, type Exchange, type FaultProxy } from '../../support/fault-proxy';
import { relay } from '../../support/proxies';
import { halfway, isUntouched, proxyFor, startProduct } from './setup';

const SUBNETS = 'ec2.aws.upbound.io/v1beta1/subnets';
const VPCS = 'ec2.aws.upbound.io/v1beta1/vpcs';

function watchOf(proxy: FaultProxy, plural: string): Promise<Exchange> {
  return eventually(`a watch of ${plural}`, () => proxy.open(asking('watch', plural))[0]);
}

export function describeWatches(plane: ControlPlane) {
  describe.concurrent('a broken watch', () => {
    it('is taken up where it was cut, with no new list', async (test) => {
      const proxy = await proxyFor(plane, test);
      const product = await startProduct(plane, test, proxy);
      const { run, release } = await halfway(plane, product, 'cut');
      (await watchOf(proxy, SUBNETS)).goSilent();
      await release();
      const lists = proxy.seen(asking('list', SUBNETS)).length;
      proxy.cut();

      test.expect(await run.judged()).toMatchObject({ status: 'done' });
      test
        .expect([...product.staleReasons])
        .toContainEqual(test.expect.stringContaining('cannot be reached'));
      test.expect(proxy.seen(asking('list', SUBNETS))).toHaveLength(lists);
    });

    it('is followed by a new list after a 410, which shows what went meanwhile', async (test) => {
      const proxy = await proxyFor(plane, test);
      const product = await startProduct(plane, test, { ...proxy, timing: { ownChangeMs: 600_000 } });
      const { run, release, subnet } = await halfway(plane, product, 'expired');
      const watch = await watchOf(proxy, SUBNETS);
      watch.goSilent();
      await release();
      await plane.waitUntilGone(subnet);
      const lists = proxy.seen(asking('list', SUBNETS)).length;
      watch.expire();

      test.expect(await run.judged()).toMatchObject({ status: 'done' });
      test.expect(product.staleReasons).toContain('too old resource version');
      test.expect(proxy.seen(asking('list', SUBNETS))).toHaveLength(lists + 1);
    });

    it('is noticed when its connection goes silent', async (test) => {
      const link = await relay(plane);
      test.onTestFinished(link.close);
      const product = await startProduct(plane, test, {
        ...link,
        timing: { pingMs: 2000, ownChangeMs: 600_000 },
      });
      const { run, release } = await halfway(plane, product, 'dead');
      link.goSilent();
      await release();

      test.expect(await run.judged()).toMatchObject({ status: 'done' });
      test
        .expect([...product.staleReasons])
        .toContainEqual(test.expect.stringContaining('connection went silent'));
    });

    it('is noticed when it alone goes silent, because a delete does not come back on it', async (test) => {
      const proxy = await proxyFor(plane, test);
      const product = await startProduct(plane, test, { ...proxy, timing: { ownChangeMs: 2000 } });
      const { run, release } = await halfway(plane, product, 'silent');
      (await watchOf(proxy, VPCS)).goSilent();
      await release();

      test.expect(await run.judged()).toMatchObject({ status: 'done' });
      test.expect(product.staleReasons).toContain('The watch of vpcs.ec2.aws.upbound.io went silent.');
    });

    it('cannot hide a new child by going silent, though no step is of its kind', async (test) => {
      const proxy = await proxyFor(plane, test);
      const product = await startProduct(plane, test, proxy);
      const { run, release, root, vpc } = await halfway(plane, product, 'deaf');
      // A kind that no other test changes, so that nothing of it is still on its way.
      (await watchOf(proxy, 'podtemplates')).goSilent();
      const child = {
        apiVersion: 'v1',
        kind: 'PodTemplate',
        metadata: { name: 'deaf-child', namespace: 'default', finalizers: ['example.org/cleanup'] },
        template: { spec: { containers: [{ name: 'none', image: 'none' }] } },
      };
      await plane.apply([ownedBy(root, child, { controller: false })]);
      product.outlastSilence();
      await release();

      test.expect(await run.judged()).toMatchObject({
        status: 'blocked',
        blockers: [{ code: 'grown', subject: { name: 'deaf-child' } }],
      });
      test.expect([await isUntouched(plane, vpc), [...product.staleReasons]]).toEqual([true, []]);
    });

    it('holds a run even if no step is of its kind, since it may hide a new child', async (test) => {
      const proxy = await proxyFor(plane, test);
      const product = await startProduct(plane, test, proxy);
      const { run, release, root, subnet, vpc } = await halfway(plane, product, 'blind');
      const watch = await watchOf(proxy, 'widgets');
      const lift = proxy.inject(asking('watch', 'widgets'), (exchange) => exchange.cut());
      watch.cut();
      await run.says(/widgets\.example\.org.* not reaching Teardown, so nothing is sent.*cannot be reached/);
      const child = manifest(WIDGET, { name: 'blind-child', finalizers: ['example.org/cleanup'] });
      await plane.apply([ownedBy(root, child, { controller: false })]);
      await release();
      await run.reaches(subnet, 'gone');
      test.expect(product.status().state).toBe('stale');
      lift();

      test.expect(await run.judged()).toMatchObject({
        status: 'blocked',
        blockers: [{ code: 'grown', subject: { name: 'blind-child' } }],
      });
      test.expect(await isUntouched(plane, vpc)).toBe(true);
    });
  });
}
