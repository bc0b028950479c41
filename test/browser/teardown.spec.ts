import type { Route } from '@playwright/test';
import { nameRefOf } from '@/lib/sandbox/objects';
import { managed, namespace, usage } from '@/lib/sandbox/platforms/builders';
import { site } from '@/lib/sandbox/platforms/parts';
import { nestedPlatform, separateRoots } from '@/lib/sandbox/platforms/topologies';
import { expect, test } from './support/fixtures';
import { hold } from './support/holds';

const QUICK = { timeScale: 0.05 };

test('reviews, confirms, and watches the run to its report', async ({ page, live, plane }) => {
  const shop = nestedPlatform({ ...QUICK, prefix: 'shop' });
  await plane.apply(shop.objects);
  const release = await hold(plane, shop.release);

  await live.open('/?filter=shop');
  await live.card(shop.root).click();
  await page.getByRole('link', { name: 'Tear down…' }).click();
  const steps = live.region('What goes, in order').getByRole('listitem');
  await expect(steps).toContainText([
    /^\d+Release shop-prometheus/,
    /^\d+Cluster shop-cluster/,
    /^\d+VPC shop-vpc/,
  ]);
  await expect(steps.filter({ hasText: 'VPC shop-vpc' })).toContainText(
    /after Subnet\/shop-subnet-., which refers to it/,
  );
  await expect(live.region('Cloud resources destroyed').getByRole('listitem')).toHaveCount(7);
  await expect(live.region('Confirmation')).toContainText('test-cluster');
  await expect(live.card(shop.vpc)).toContainText('Destroyed');
  await expect(steps.filter({ hasText: 'ProviderConfigUsage' })).toHaveCount(0);
  await page.getByRole('button', { name: 'List everything' }).click();
  await expect(steps.filter({ hasText: /^\d+ProviderConfigUsage/ })).toHaveCount(7);
  const total = await steps.count();

  await page.getByLabel('to confirm').fill('shop');
  await expect(page.getByRole('button', { name: `Delete ${total} objects` })).toBeDisabled();
  await live.confirm('shop-platform');

  await expect(live.card(shop.release)).toContainText('Deleting');
  await expect(live.card(shop.cluster)).toContainText('Waiting');
  await page.reload();
  await live.expectRunStatus('Running');
  await release();

  await live.expectRunStatus('Done');
  await expect(page.getByText(`${total} of ${total} gone`)).toBeVisible();
  await expect(live.region('Report')).toContainText('7 cloud resources destroyed, none left behind');
  await expect(live.card(shop.vpc)).toContainText('Gone');
  await expect(live.region('Timeline').getByRole('listitem')).toHaveCount(total - 7);
  expect(plane.cloud.remaining('/shop-')).toEqual([]);
  expect((await plane.history()).wasGoneBefore(shop.release, shop.cluster)).toBe(true);

  await page.getByRole('link', { name: 'Activity' }).click();
  await expect(page.getByRole('link', { name: /XCluster\/shop-platform/ })).toContainText('Done');
});

test('stops at an outside user, until it is included', async ({ page, live, plane }) => {
  const edge = separateRoots({ ...QUICK, prefix: 'edge' });
  await plane.apply(edge.objects);

  await live.review(edge.eks);
  await expect(live.region('Blockers')).toContainText('Release/edge-lb-controller');
  await expect(page.getByLabel('to confirm')).toHaveCount(0);

  await page.getByRole('switch', { name: 'Include users' }).click();
  await expect(live.region('What goes, in order')).toContainText('edge-addon');
  await page.getByRole('switch', { name: 'Include users' }).click();

  await page.getByRole('button', { name: 'Include XAWSLBController/edge-addon' }).click();
  await expect(live.region('Blockers')).toHaveCount(0);
  await live.confirm(edge.eks.metadata.name);
  await live.expectRunStatus('Done');
  expect(await plane.get(edge.release)).toBeUndefined();
  expect(await plane.get(edge.network)).toBeDefined();
});

test('says what a cancel recreates, and then lifts its pauses', async ({ page, live, plane }) => {
  const undo = nestedPlatform({ ...QUICK, prefix: 'undo' });
  await plane.apply(undo.objects);
  const release = await hold(plane, undo.release);
  const pauseOfRoot = async () =>
    (await plane.get(undo.root))?.metadata.annotations?.['crossplane.io/paused'];

  await live.review(undo.root);
  await live.confirm('undo-platform');
  await expect(live.card(undo.release)).toContainText('Deleting');

  // A second teardown of the same stack is refused, and leads back here.
  const { pathname } = new URL(page.url());
  live.expectedErrors.push(/status of 409/);
  await live.review(undo.root);
  await live.confirm('undo-platform');
  await expect(page.getByText(/is already being torn down by run/)).toBeVisible();
  await page.getByRole('link', { name: 'Follow that run' }).click();
  await expect(page).toHaveURL((url) => url.pathname === pathname);

  await page.getByRole('button', { name: 'Cancel run…' }).click();
  await expect(live.region('Will be unpaused')).toContainText(
    /undo-platform.*Recreates XServices\/undo-services/,
  );
  expect(await pauseOfRoot()).toBe('true');
  await live.expectPresentable();

  await page.getByRole('button', { name: 'Cancel the run' }).click();
  await live.expectRunStatus('Cancelled');
  await expect(live.region('Cloud resources left behind')).toContainText('undo-cluster');
  await expect(live.region('Expected to come back')).toContainText('undo-prometheus');
  await expect(live.region('Timeline')).not.toContainText('Waiting for');
  await expect(live.region('Pauses still held')).toHaveCount(0);
  await live.expectPresentable();
  expect(await pauseOfRoot()).toBeUndefined();
  expect((await plane.get(undo.cluster))?.metadata).not.toHaveProperty('deletionTimestamp');
  await release();
});

test('outlives a restart of the server, lists the pauses held, and resumes', async ({
  page,
  dashboard,
  plane,
}) => {
  const again = nestedPlatform({ ...QUICK, prefix: 'again' });
  await Promise.all([plane.apply(again.objects), dashboard.start('--kubeconfig', plane.kubeconfig)]);
  const release = await hold(plane, again.release);
  await dashboard.review(again.root);
  await page.getByRole('switch', { name: 'Include users' }).click();
  await dashboard.confirm('again-platform');
  await expect(dashboard.card(again.release)).toContainText('Deleting');

  dashboard.expectedErrors.push(/net::ERR_/);
  await dashboard.stop();
  await expect(page.getByText('Disconnected')).toBeVisible();
  await dashboard.start('--kubeconfig', plane.kubeconfig);
  await expect(page.getByText('Disconnected')).toHaveCount(0);
  await dashboard.expectRunStatus('Interrupted');
  await expect(dashboard.region('Pauses still held')).toContainText('again-platform');

  await expect(page.getByRole('link', { name: 'Review again' })).toHaveAttribute('href', /includeUsers/);

  // This page has to notice what another tab does.
  await release();
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByRole('button', { name: 'Resume' }).click();
  await expect(other.getByRole('button', { name: 'Resume' })).toHaveCount(0);
  await other.close();
  await dashboard.expectRunStatus('Done');
  expect(plane.cloud.remaining('/again-')).toEqual([]);
});

test('does not offer the delete again while the page of its run loads', async ({ page, live, plane }) => {
  const slow = nestedPlatform({ ...QUICK, prefix: 'slow' });
  await plane.apply(slow.objects);
  await live.review(slow.root);
  const asked = new Promise<Route>(
    (resolve) => void page.route(/\/runs\/[\w-]+\?_rsc=/, resolve, { times: 1 }),
  );
  await live.confirm('slow-platform');
  const runPage = await asked;
  // Time for the button to come back, if it were to.
  await page.waitForTimeout(500);
  await expect(page.getByRole('button', { name: /^Delete \d+ object/ })).toBeDisabled();
  await runPage.continue();
  await live.expectRunStatus('Done');
});

test('keeps showing a run while a proxy answers for the server', async ({ page, live, plane }) => {
  const away = nestedPlatform({ ...QUICK, prefix: 'away' });
  await plane.apply(away.objects);
  const release = await hold(plane, away.release);
  await live.review(away.root);
  await live.confirm('away-platform');
  await expect(live.card(away.release)).toContainText('Deleting');

  live.expectedErrors.push(/status of 502/);
  await page.route('**/api/v1/**', (route) => route.fulfill({ status: 502, body: 'Bad Gateway' }));
  const askedForRun = () => page.waitForResponse(/\/api\/v1\/runs\/[\w-]+$/);
  const first = askedForRun();
  // This has the page open its stream again.
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await first;
  await askedForRun();
  await expect(page.getByText('Disconnected')).toBeVisible();
  await expect(live.card(away.release)).toContainText('Deleting');

  await page.unroute('**/api/v1/**');
  await release();
  await live.expectRunStatus('Done');
});

test('asks again when the reach has grown since the review', async ({ page, live, plane }) => {
  const { objects, kinds, meta, awsConfig: config, namespace: home } = site({ prefix: 'grown', shape: 'v2' });
  await plane.apply(objects);
  await live.review(home);
  await expect(page.getByLabel('to confirm')).toBeVisible();

  const late = managed(kinds.managed.role, meta('late'), { config });
  await plane.apply([late]);
  await page.keyboard.press('/');
  await page.keyboard.type('grown-late');
  await expect(page.getByRole('option', { name: /grown-late/ })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(live.region('What goes, in order')).not.toContainText('grown-late');

  live.expectedErrors.push(/status of 409/);
  await live.confirm('grown');
  await expect(page.getByText('Nothing was deleted. Look again')).toBeVisible();
  await expect(live.region('Cloud resources destroyed')).toContainText('grown-late');
  await expect(page.getByLabel('to confirm')).toHaveValue('');
  expect((await plane.get(home))?.metadata).not.toHaveProperty('deletionTimestamp');
});

test('reports a cloud resource that its policy keeps', async ({ live, plane }) => {
  const { objects, kinds, meta, awsConfig: config } = site({ prefix: 'kept' });
  const role = managed(kinds.managed.role, meta('role'), { config, orphan: true });
  await plane.apply([...objects, role]);

  await live.review(role);
  await expect(live.region('Cloud resources kept')).toContainText('kept-role');
  await live.confirm('kept-role');
  await live.expectRunStatus('Done');
  await expect(live.region('Cloud resources left behind')).toContainText(/kept-role.*Kept by its policy/);
  expect(plane.cloud.remaining('/kept-')).toHaveLength(1);
});

test('reports what was orphaned or lost its finalizer during the run', async ({ live, plane }) => {
  const { objects, kinds, meta, awsConfig: config } = site({ prefix: 'late' });
  const refusal = { message: 'the account forbids it', until: { field: 'isFreed', value: true } };
  const [orphaned, stripped] = ['orphaned', 'stripped'].map((name) =>
    managed(kinds.managed.role, meta(name), { config, refusal }),
  );
  await plane.apply([...objects, orphaned, stripped]);
  await live.review(orphaned, stripped);
  await live.confirm('late-orphaned');
  for (const role of [orphaned, stripped]) await expect(live.card(role)).toContainText('Stuck');
  await plane.admin.patch(nameRefOf(orphaned), { spec: { deletionPolicy: 'Orphan' } });
  await plane.admin.patch(nameRefOf(stripped), { metadata: { finalizers: null } });

  await live.expectRunStatus('Done');
  await expect(live.region('Report')).toContainText(
    '0 cloud resources destroyed, 1 of unknown fate, 1 left behind',
  );
  await expect(live.region('Cloud resources left behind, or of unknown fate')).toContainText(
    /late-orphaned.*Kept by its policy.*late-stripped.*finalizer is removed/,
  );
  await live.expectPresentable();
});

test('offers no confirmation on a read-only server, or for an empty plan', async ({
  page,
  dashboard,
  plane,
}) => {
  await dashboard.start('--kubeconfig', plane.kubeconfig, '--read-only');
  const home = await plane.admin.create(namespace('look-only'));
  await dashboard.review(home);
  await expect(dashboard.region('Confirmation')).toContainText('This server is read-only');
  await expect(page.getByLabel('to confirm')).toHaveCount(0);

  await dashboard.review(namespace('never-made'));
  await expect(page.getByRole('heading', { name: 'There is nothing to delete' })).toBeVisible();
  await expect(dashboard.region('Confirmation')).toHaveCount(0);

  dashboard.expectedErrors.push(/status of 404/);
  await dashboard.open('/runs/00000000-0000-4000-8000-000000000000');
  await expect(page.getByRole('link', { name: 'See all runs' })).toBeVisible();
});

test('keeps the order of the targets when asked to', async ({ page, live, plane }) => {
  const targets = [namespace('zulu'), namespace('alpha')];
  await plane.apply(targets);
  await live.review(...targets);
  await page.getByRole('switch', { name: 'Keep the order of the targets' }).click();
  await expect(live.region('What goes, in order')).toContainText(
    /Namespace alpha\s*after Namespace\/zulu, which was named first/,
  );

  await page.getByRole('button', { name: 'Move Namespace/zulu later' }).press('Enter');
  await expect(live.region('What goes, in order')).toContainText(/Namespace zulu\s*after Namespace\/alpha/);
  await expect(page.getByRole('button', { name: 'Move Namespace/zulu earlier' })).toBeFocused();
  await expect(page.getByLabel('Type zulu to confirm')).toBeVisible();
});

test('leads past a protection and a pause, each as an act of its own, on a phone', async ({
  page,
  live,
  plane,
}) => {
  const { objects, kinds, meta, awsConfig: config } = site({ prefix: 'past' });
  const role = managed(kinds.managed.role, meta('role'), { config });
  const guard = usage(kinds.usage, meta('guard'), { of: role, reason: 'The auditors use it' });
  await plane.apply([...objects, role, guard]);
  await plane.admin.patch(nameRefOf(role), { metadata: { annotations: { 'crossplane.io/paused': 'true' } } });
  await page.setViewportSize({ width: 390, height: 844 });

  await live.review(role);
  await page.getByRole('switch', { name: 'Include users' }).click();
  await expect(live.region('Blockers')).toContainText(/is protected by.*is paused/);
  await live.expectPresentable();

  await page.getByRole('link', { name: 'Remove the protection…' }).click();
  await expect(live.region('Warnings')).toContainText('past-role will no longer be protected');
  await live.confirm('past-guard');
  await live.expectRunStatus('Done');
  await live.expectPresentable();
  await page.getByRole('link', { name: 'Go on with the plan' }).click();
  await expect(page.getByRole('switch', { name: 'Include users' })).toBeChecked();
  await expect(live.region('Blockers')).not.toContainText('is protected by');

  await page.getByRole('button', { name: 'Lift the pause…' }).click();
  await page.getByRole('button', { name: 'Apply…' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('undoes what was changed by hand');
  expect((await plane.get(role))?.metadata.annotations).toHaveProperty(['crossplane.io/paused']);
  await dialog.getByLabel('to confirm').fill('past-role');
  await page.keyboard.press('Enter');

  await expect(page.getByText('everything went, and nothing was harmed')).toBeVisible();
  expect((await plane.get(role))?.metadata).not.toHaveProperty('deletionTimestamp');
  await page.getByRole('button', { name: 'Rehearse' }).click();
  await expect(live.region('With this plan')).toBeVisible();
  await live.expectPresentable();
});
