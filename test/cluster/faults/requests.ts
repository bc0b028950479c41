import { copyFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, it } from 'vitest';
import { expectFreshGraph } from '../../support/checks/fresh-graph';
import { scratchFolder } from '../../support/cli';
import { eventually, type ControlPlane } from '../../support/control-plane';
import { asking, type Exchange, type FaultProxy } from '../../support/fault-proxy';
import { kubeconfigVia } from '../../support/kubeconfigs';
import { writesTo } from '../../support/on-plane';
import { halfway, isUntouched, proxyFor, startProduct } from './setup';

const VPCS = 'ec2.aws.upbound.io/v1beta1/vpcs';
const throttle = (exchange: Exchange) => exchange.refuse(429, 'Too many requests', { 'retry-after': '1' });
const fail = (exchange: Exchange) => exchange.refuse(503, 'etcdserver: leader changed');

/** The API server knows no such token, so it works only until the returned function is called. */
function vouchFor(token: string, proxy: FaultProxy, plane: ControlPlane) {
  return proxy.inject(
    ({ headers }) => headers.authorization === `Bearer ${token}`,
    (exchange) => exchange.pass({ authorization: `Bearer ${plane.tokenFor('teardown')}` }),
  );
}

export function describeRequests(plane: ControlPlane) {
  describe.concurrent('a failed request', () => {
    it('is sent again no sooner than a 429 asks, and after a 5xx', async (test) => {
      const proxy = await proxyFor(plane, test);
      proxy.inject(asking('list', VPCS), throttle, 1);
      proxy.inject(asking('list', VPCS), fail, 1);
      proxy.inject(asking('watch', VPCS), fail, 1);
      proxy.inject(asking('delete', 'busy-vpc'), throttle, 2);
      const lift = proxy.inject(asking('delete', 'busy-vpc'), fail);
      const product = await startProduct(plane, test, proxy);
      await product.source.synced;
      test.expect(product.status().unread).toEqual([]);

      const { run, release, vpc } = await halfway(plane, product, 'busy');
      await release();
      await run.reaches(vpc, 'stuck');
      test.expect((await run.stepOf(vpc)).detail).toBe('etcdserver: leader changed');
      lift();

      test.expect(await run.judged()).toMatchObject({ status: 'done' });
      for (const match of [asking('list', VPCS), asking('delete', 'busy-vpc')]) {
        const [first, second] = proxy.seen(match);
        // Timers and the wall clock round differently.
        test.expect(second!.at - first!.at).toBeGreaterThan(900);
      }
    });

    it('does no harm when it was a DELETE whose reply was lost, and the name is taken again', async (test) => {
      const proxy = await proxyFor(plane, test);
      const product = await startProduct(plane, test, { ...proxy, timing: { ownChangeMs: 600_000 } });
      const { run, release, vpc } = await halfway(plane, product, 'lost');
      // Out of sight of its effect too, Teardown has to send it again.
      const watch = await eventually('the watch', () => proxy.open(asking('watch', VPCS))[0]);
      const repeats: Exchange[] = [];
      watch.goSilent();
      proxy.inject(asking('delete', 'lost-vpc'), (exchange) => exchange.loseReply(), 1);
      proxy.inject(asking('delete', 'lost-vpc'), (exchange) => repeats.push(exchange), 1);
      await release();
      const repeat = await eventually('the second DELETE', () => repeats[0]);
      await plane.waitUntilGone(vpc);
      await plane.apply([vpc]);
      repeat.pass();
      const codes = async () =>
        (await writesTo(plane, 'lost-vpc')).filter(({ verb }) => verb === 'delete').map(({ code }) => code);
      await eventually('its answer', async () => (await codes()).length >= 2);
      watch.cut();

      // The XR still lists the name, but does not own the newcomer, and so goes without it.
      test.expect(await run.judged()).toMatchObject({ status: 'done' });
      test.expect((await codes()).slice(0, 2)).toEqual([200, 409]);
      test
        .expect([(await run.stepOf(vpc)).state, await isUntouched(plane, vpc)])
        .toEqual(['recreated', true]);
    });

    it('ends the run when credentials have expired, and it resumes after a new login', async (test) => {
      const proxy = await proxyFor(plane, test);
      const tokenFile = path.join(scratchFolder(), 'token');
      writeFileSync(tokenFile, 'short-lived');
      const expire = vouchFor('short-lived', proxy, plane);
      const product = await startProduct(plane, test, { ...proxy, user: { tokenFile } });
      const { run, release, vpc } = await halfway(plane, product, 'login');
      await eventually(
        'every watch',
        () => proxy.open(asking('watch')).length >= product.status().kinds.total,
      );
      expire();
      await release();

      test.expect(await product.teardowns.ended(run.id)).toMatchObject({ status: 'failed' });
      test
        .expect((await run.stepOf(vpc)).detail)
        .toMatch(/refused the credentials.*may have expired.*Log in again/);
      test.expect(await isUntouched(plane, vpc)).toBe(true);

      writeFileSync(tokenFile, plane.tokenFor('teardown'));
      await product.teardowns.resume(run.id);
      test.expect(await run.judged()).toMatchObject({ status: 'done' });
    });

    it('holds the run when the watches have expired too, until a login renews the token in the kubeconfig', async (test) => {
      const proxy = await proxyFor(plane, test);
      const expire = vouchFor('short-lived', proxy, plane);
      const product = await startProduct(plane, test, { ...proxy, user: { token: 'short-lived' } });
      const { run, release, vpc } = await halfway(plane, product, 'relogin');
      expire();
      proxy.cut();
      await release();
      await run.says(/nothing is sent.*refused the credentials/);
      test.expect(await isUntouched(plane, vpc)).toBe(true);

      copyFileSync(kubeconfigVia(plane, proxy), product.kubeconfig);
      test.expect(await run.judged()).toMatchObject({ status: 'done' });
    });

    it('leaves the other kinds to load when more kinds hang than are listed at once', async (test) => {
      const proxy = await proxyFor(plane, test);
      const hanging: Exchange[] = [];
      const lift = proxy.inject(asking('list'), (exchange) => hanging.push(exchange), 40);
      const product = await startProduct(plane, test, {
        ...proxy,
        timing: { slowListMs: 200 },
        longestStallMs: 1000,
      });
      await product.source.synced;
      await eventually('the rest', () => product.status().unread.length === 40);
      test.expect(product.status().unread[0]!.reason).toBe('it did not answer in time');

      lift();
      for (const exchange of hanging) exchange.pass();
      await eventually('the slow kinds', () => product.status().unread.length === 0);
      await expectFreshGraph(plane, product.source.graph);
    });
  });
}
