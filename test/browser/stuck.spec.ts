import { readFileSync } from 'node:fs';
import path from 'node:path';
import { nameRefOf } from '@/lib/sandbox/objects';
import { databaseNamespace } from '@/lib/sandbox/platforms/topologies';
import { expect, test } from './support/fixtures';

const PAUSED_CLAIM = path.join(import.meta.dirname, '../fixtures/cases/paused-claim.yaml');

test('a stalled run shows its cause in place, and goes on once that is mended', async ({
  page,
  live,
  plane,
}) => {
  // Its longest name has the 63 characters that Kubernetes allows.
  const prefix = 'payments-reconciliation-eu-central-1-blue-prod-7';
  const team = databaseNamespace({ prefix, timeScale: 0.05, holdsTable: true });
  await plane.apply(team.objects);
  await live.goDarkAndNarrow();
  await live.review(team.namespace);
  await expect(page.getByLabel('to confirm')).toBeInViewport();
  await live.expectPresentable();
  await live.confirm(prefix);

  const stall = live.region('Holding up the run');
  await expect(stall).toContainText('Refused by the cloud');
  await expect(stall.getByRole('blockquote')).toContainText('other objects depend on it');
  await expect(live.card(team.schema)).toBeInViewport();
  await live.expectPresentable();

  // For a minute only the run knows. Until then the overview leads to it, and does not say that all is well.
  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(live.region('Stuck, by root cause').getByRole('link').first()).toBeVisible();
  await page.goBack();
  await expect(stall).toBeVisible();

  await plane.admin.patch(nameRefOf(team.schema), { spec: { forProvider: { dropBehavior: 'CASCADE' } } });
  await live.expectRunStatus('Done');
  await expect(stall).toHaveCount(0);
});

test('leads from the overview to a root cause, and its repair frees what was held', async ({
  page,
  sandbox,
}) => {
  await sandbox.open('/');
  await expect(sandbox.card('AppClaim/search-indexer')).toContainText('Stuck');
  await sandbox
    .region('Stuck, by root cause')
    .getByRole('link', { name: /^Paused/ })
    .click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText(
    'AppClaim/search-indexer (in search) is paused',
  );
  await expect(sandbox.region('The chain').getByRole('listitem')).toContainText([
    'Namespace search',
    'Root cause',
  ]);

  const repair = sandbox.region('Remedies').getByRole('listitem').first();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await repair.getByRole('button', { name: 'Copy the command' }).click();
  await expect(repair.getByRole('button', { name: 'Copied' })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^kubectl .*search-indexer/);

  await repair.getByRole('button', { name: 'Apply…' }).click();
  await page.getByRole('button', { name: 'Apply to 1 object' }).click();
  await expect(page.getByRole('heading', { name: 'This cause is gone' })).toBeVisible();
  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(sandbox.card('ClusterClaim/qa-claim')).toBeVisible();
  await expect(sandbox.card('AppClaim/search-indexer')).toHaveCount(0);
});

test('on a phone, plays the outside fix by keyboard, and Activity says that it was simulated', async ({
  page,
  sandbox,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await sandbox.open('/stuck');
  const causes = page.getByRole('button', { name: /^Root causes/ });
  await causes.press('Enter');
  await page.getByRole('link', { name: /analytics-exports/ }).press('Enter');
  await expect(causes).toBeFocused();
  const first = sandbox.region('Remedies').getByRole('listitem').first();
  await expect(first).toContainText('Simulated, only in the sandbox');
  await sandbox.expectPresentable();
  await sandbox.tabTo(first.getByRole('button', { name: 'Simulate: Empty the bucket' }));
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'This cause is gone' })).toBeVisible();
  await expect(causes).toHaveText('Root causes 6');
  await page.getByRole('link', { name: 'Activity' }).click();
  await expect(page.getByText('Simulated: Empty the bucket')).toBeVisible();
});

test('removes a finalizer only after the name is typed', async ({ page, sandbox }) => {
  await sandbox.open('/stuck');
  await page.getByRole('link', { name: /legacy-reports/ }).click();
  const lastResort = sandbox.region('Remedies').getByRole('listitem').last();
  await expect(lastResort).toContainText('backup.example.org/snapshot');
  await lastResort.getByRole('button', { name: 'Apply…' }).click();

  const apply = page.getByRole('button', { name: 'Apply to 1 object' });
  await page.getByLabel('to confirm').fill('backup');
  await expect(apply).toBeDisabled();
  await page.mouse.click(5, 5);
  await expect(page.getByLabel('to confirm')).toHaveValue('backup');
  await sandbox.expectPresentable();
  await page.getByLabel('to confirm').fill('backup-schedule');
  await apply.click();
  await expect(page.getByRole('heading', { name: 'This cause is gone' })).toBeVisible();
  await page.getByRole('link', { name: '1 thing left behind to deal with' }).click();
  await expect(sandbox.region('Left behind')).toContainText('backup-schedule');
});

test('opens a dropped dump as a read-only source, and says what is wrong with a bad one', async ({
  page,
  sandbox,
}) => {
  async function drop(name: string, text: string) {
    const dataTransfer = await page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.text], file.name));
        return transfer;
      },
      { name, text },
    );
    await page.getByRole('main').dispatchEvent('dragenter', { dataTransfer });
    await expect(page.getByText('Drop a dump to open it')).toBeVisible();
    await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  }
  await sandbox.open('/runs');
  await expect(page.getByText('No runs or remedies yet')).toBeVisible();

  sandbox.expectedErrors.push(/status of 400/);
  await drop('notes.yaml', 'kind: [unclosed');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('notes.yaml');
  await page.getByRole('button', { name: 'Close' }).click();

  await drop('incident.yaml', readFileSync(PAUSED_CLAIM, 'utf8'));
  await expect(page.getByRole('button', { name: /Dump incident.yaml/ })).toBeVisible();
  await page.getByRole('link', { name: 'Stuck', exact: true }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Platform/dev');
  await expect(sandbox.region('Remedies')).toContainText('kubectl');
  await expect(page.getByRole('button', { name: /Apply…|Simulate/ })).toHaveCount(0);

  await page.getByRole('link', { name: 'Leave the dump' }).click();
  await expect(sandbox.card('ClusterClaim/prod-claim')).toBeVisible();

  sandbox.expectedErrors.push(/status of 404/);
  await sandbox.open('/stuck?source=upload-0a1b2c3d');
  await expect(page.getByRole('heading', { name: 'This file is no longer open' })).toBeVisible();
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open a file…' }).press('Enter');
  await (await choosing).setFiles(PAUSED_CLAIM);
  await expect(page.getByRole('button', { name: /Dump paused-claim.yaml/ })).toBeVisible();
});
