import { expect, test } from './support/fixtures';

test('suspends managers and overrides a keep mark from the review, and reports how to resume', async ({
  page,
  sandbox,
}) => {
  await sandbox.goDarkAndNarrow();
  await sandbox.open('/review?target=v1/ConfigMap/argocd/wiki-archive');
  await expect(sandbox.region('Blockers')).toContainText('would bring it straight back');
  await expect(page.getByRole('button', { name: 'Include Application/wiki' })).toBeVisible();
  await sandbox.tabTo(page.getByRole('button', { name: 'Suspend 2 managers' }));
  await page.keyboard.press('Enter');
  await expect(sandbox.region('Suspended first').getByRole('listitem')).toHaveText([
    /all-apps.*Stays suspended/,
    /wiki.*Stays suspended/,
  ]);
  await sandbox.expectPresentable();
  await page.getByRole('button', { name: 'Override keep marks' }).click();
  await expect(page).toHaveURL(/suspendManagers=true&override=keep-marks/);
  await expect(sandbox.region('What goes, in order')).toContainText('Keep mark overridden');

  await sandbox.confirm('wiki-archive');
  await sandbox.expectRunStatus('Done');
  await expect(sandbox.region('Still suspended')).toContainText(
    'kubectl patch application.argoproj.io/wiki -n argocd',
  );
});
