import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures';

function exportButton(page: Page, format: string, name: string) {
  return page.getByRole('group', { name: format }).getByRole('button', { name });
}

async function download(page: Page, format: string) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    exportButton(page, format, 'Download').click(),
  ]);
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

test('exports a finding, a plan and a run from their pages', async ({ page, context, sandbox }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  // A key press does not wait for the button, which is disabled until there is a plan.
  const openMenu = () => page.getByRole('button', { name: 'Export', disabled: false }).press('Enter');
  async function copyMarkdown() {
    await sandbox.tabTo(exportButton(page, 'Markdown', 'Copy'));
    await page.keyboard.press('Enter');
    await expect(exportButton(page, 'Markdown', 'Copied')).toBeVisible();
    return page.evaluate(() => navigator.clipboard.readText());
  }

  await sandbox.open('/stuck');
  await page
    .getByRole('link', { name: /Refused by the cloud/ })
    .first()
    .click();
  await expect(page.getByRole('article')).toContainText('Refused by the cloud');
  await openMenu();
  expect(await copyMarkdown()).toMatch(/^# Finding about.*```mermaid.*In the controller’s words/s);
  await sandbox.expectPresentable();
  await page.getByRole('switch', { name: 'Include controller messages' }).click();
  expect(await copyMarkdown()).not.toContain('In the controller’s words');

  await sandbox.open('/review?target=apps/v1/Deployment/monitoring/alertmanager');
  await openMenu();
  const plan = await download(page, 'Markdown');
  expect(plan).toMatch(/teardown-plan-alertmanager\.md$/);
  expect(await readFile(plan, 'utf8')).toContain('# Plan to tear down Deployment/alertmanager');
  await page.keyboard.press('Escape');

  await sandbox.confirm('alertmanager');
  await sandbox.expectRunStatus('Done');
  await openMenu();
  const report = pathToFileURL(await download(page, 'HTML')).href;

  const requests: string[] = [];
  const reader = await context.newPage();
  reader.on('request', (request) => requests.push(request.url()));
  await reader.goto(report);
  await expect(reader.getByRole('img')).toContainText('alertmanager');
  // Its style is all that its policy lets in.
  const [light, dark] = ['rgb(27, 28, 32)', 'rgb(236, 236, 239)'];
  await expect(reader.locator('body')).toHaveCSS('color', light);
  await reader.emulateMedia({ colorScheme: 'dark' });
  await expect(reader.locator('body')).toHaveCSS('color', dark);
  await reader.emulateMedia({ media: 'print' });
  await expect(reader.locator('body')).toHaveCSS('color', light);
  await expect(reader.addScriptTag({ content: 'document.title = "ran"' })).rejects.toThrow(
    'Content Security Policy',
  );
  expect(requests).toEqual([report]);
});
