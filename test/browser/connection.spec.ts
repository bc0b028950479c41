import { nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { startCli } from '../support/cli';
import { eventually } from '../support/control-plane';
import { asking, faultProxy, type Exchange } from '../support/fault-proxy';
import { grantNamespace } from '../support/rbac';
import { kubeconfigVia } from '../support/kubeconfigs';
import { expect, test } from './support/fixtures';

test('with rights in one namespace, the page says what is being read, not read and not up to date', async ({
  plane,
  page,
  dashboard,
}) => {
  const { objects, top } = nestedPlatform({ prefix: 'tenant', shape: 'v2', timeScale: 0.05 });
  await plane.apply(objects);
  await grantNamespace(plane, 'bob', 'tenant');
  const banner = (word: string) => page.locator('div[role=status]', { hasText: word });
  const proxy = await faultProxy(plane);
  const slow: Exchange[] = [];
  const speedUp = proxy.inject(asking('list'), (exchange) => slow.push(exchange));
  // A first sync goes on for as long as it makes progress.
  const trickle = setInterval(() => slow.shift()?.pass(), 1000);
  const kubeconfig = kubeconfigVia(plane, { ...proxy, user: { token: plane.tokenFor('bob') } });
  // Not `dashboard.start`, which waits for that sync.
  const server = startCli(['serve', '--port', '0', '--no-open', '-n', 'tenant', '--kubeconfig', kubeconfig]);

  try {
    await page.goto(await eventually('the link', () => /^Open (http:\S+)/m.exec(server.output.stdout)?.[1]));
    // Some kinds, and not yet all.
    await expect(banner('Reading the cluster')).toContainText(/(?<!\d)(\d+) of (?!\1 )\d+ kinds so far/);
    await expect(page.getByRole('progressbar', { name: 'Kinds read' })).toBeVisible();
    speedUp();
    for (const exchange of slow.splice(0)) exchange.pass();
    await expect(banner('Reading the cluster')).toBeHidden();
    await expect(banner('Not read')).toContainText(/\d+ kinds outside the namespace tenant\./);
    await expect(dashboard.card(top)).toBeVisible();

    const reconnect = proxy.inject(asking('watch'), (exchange) => exchange.cut());
    proxy.cut();
    await expect(banner('Not up to date')).toContainText(/are being missed.*runs wait.*cannot be reached/);
    await expect(dashboard.card(top)).toBeVisible();
    reconnect();
    await expect(banner('Not up to date')).toBeHidden();
  } finally {
    clearInterval(trickle);
    await page.close();
    server.child.kill('SIGTERM');
    await server.ended;
    proxy.close();
  }
});
