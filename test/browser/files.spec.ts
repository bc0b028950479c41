import { readFileSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { writeFolder, zipOf } from '../support/bundles';
import { expect, test } from './support/fixtures';

/** As from a file manager. A script cannot put a folder in a DataTransfer. */
async function drop(page: Page, ...files: string[]) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
}

test('opens several files, a folder and an archive, even where the source has gone', async ({
  page,
  sandbox,
}, info) => {
  const files = {
    'a.yaml': readFileSync('test/fixtures/files/repeated-label.yaml', 'utf8'),
    'more/trace.json': readFileSync('test/fixtures/files/trace.json', 'utf8'),
    'more/describe.txt': readFileSync('test/fixtures/files/describe.txt', 'utf8'),
  };
  const folder = writeFolder(info.outputPath('bundle'), files);
  writeFileSync(`${folder}.zip`, await zipOf(files));
  const banner = page.getByRole('status').filter({ hasText: 'saved objects' });
  const expectOpen = async (name: string) => {
    await expect(page.getByRole('button', { name: `Dump ${name}` })).toBeVisible();
    await expect(banner).toContainText('8 saved objects');
    await expect(page.getByRole('main')).toContainText('prod-kubeconfig');
  };

  sandbox.expectedErrors.push(/status of 40[04]/);
  await sandbox.open('/?source=snapshot-00000000-0000-4000-8000-000000000000');
  await expect(page.getByText('Ask for its file')).toBeVisible();
  await drop(page, `${folder}/a.yaml`, `${folder}/more/trace.json`);
  await expectOpen('a.yaml and trace.json');

  await drop(page, folder);
  await expectOpen('bundle');
  await expect(banner).toContainText('Skipped 1 file with no Kubernetes objects: describe.txt.');

  await page.locator('input[type=file]').setInputFiles(`${folder}.zip`);
  await expectOpen('bundle.zip');

  await drop(page, `${folder}/more/describe.txt`);
  await expect(page.getByRole('dialog')).toContainText('kubectl describe');
});
