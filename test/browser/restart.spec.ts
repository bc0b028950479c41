import { nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { writesTo } from '../support/on-plane';
import { expect, test } from './support/fixtures';

test('an open review does not follow the server into another cluster', async ({ page, dashboard, plane }) => {
  // The sandbox has a platform of the same names.
  const { objects, root } = nestedPlatform({ prefix: 'staging', shape: 'v2', timeScale: 0.05 });
  await plane.apply(objects);
  dashboard.expectedErrors.push(/ERR_CONNECTION|ERR_EMPTY_RESPONSE|ERR_INCOMPLETE|status of (409|503)/);
  await dashboard.start('--sandbox');
  await dashboard.review(root);
  await expect(page.getByLabel('to confirm')).toBeVisible();

  // The page is kept from noticing, so that a click comes first.
  await page.route('**/api/v1/source', (route) => route.abort('connectionrefused'));
  await dashboard.stop();
  await dashboard.start('--kubeconfig', plane.kubeconfig);
  await page.getByRole('button', { name: 'Plan again' }).click();
  await expect(page.getByText('This was meant for another cluster than test-cluster')).toBeVisible();

  await page.unroute('**/api/v1/source');
  const notice = page.getByText('opened on the sandbox, and the server now shows the cluster test-cluster');
  await expect(notice).toBeVisible();
  await page.reload();
  await expect(notice).toBeVisible();
  await expect(page.getByLabel('to confirm')).toHaveCount(0);
  await dashboard.expectPresentable();

  await page.getByRole('button', { name: 'Go to its overview' }).click();
  await expect(page).toHaveURL(`${dashboard.url}/`);
  await expect(dashboard.card(root)).toBeVisible();
  expect(await writesTo(plane, 'staging')).toEqual([]);
});
