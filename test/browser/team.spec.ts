import type { Page } from '@playwright/test';
import { toTarget } from '@/components/navigation/targets';
import { refOf } from '@/lib/model/kube-object';
import { nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { startProvider } from '../support/oidc-provider';
import { everything, grant } from '../support/rbac';
import { MARKER, twoTeams } from '../support/two-teams';
import { expect, test } from './support/fixtures';
import { hold } from './support/holds';
import { breakableRelay } from './support/relay';

async function logIn(page: Page, account: string) {
  await page.getByLabel('Account').fill(account);
  await page.getByRole('button', { name: 'Continue' }).click();
}

test('signs in, shows only what is theirs, signs out, and leads back in on expiry', async ({
  page,
  dashboard,
  plane,
}) => {
  const teams = twoTeams('team');
  const spare = teams.ours('spare');
  await plane.apply([...teams.objects, spare]);
  await grant(plane, { kind: 'Group', name: 'team' }, [everything('*')], 'team');
  const brief = { email: 'bo@example.org', groups: ['team'], seconds: 5 };
  const provider = await startProvider({ ada: { email: 'ada@example.org', groups: ['team'] }, brief });
  try {
    dashboard.env = provider.env;
    await dashboard.start('--kubeconfig', plane.kubeconfig);
    const link = `${dashboard.url}/review?${new URLSearchParams({ target: toTarget(refOf(teams.used)) })}`;
    await page.goto(link);
    await logIn(page, 'ada');
    await expect(dashboard.region('Blockers')).toContainText('is still needed by a hidden VPC');
    expect([page.url(), await page.content()]).toEqual([link, expect.not.stringContaining(MARKER)]);

    await page.goto(`${dashboard.url}/review?${new URLSearchParams({ target: toTarget(refOf(spare)) })}`);
    await dashboard.confirm('spare');
    await dashboard.expectRunStatus('Done');
    expect((await plane.audit()).filter(({ name, isWrite }) => isWrite && name === 'spare')).toMatchObject([
      { verb: 'delete', impersonatedUser: 'ada@example.org' },
    ]);

    // A request that is under way as a session ends is refused.
    dashboard.expectedErrors.push(/status of 401/);
    await page.getByRole('link', { name: 'Graph' }).click();
    await expect(dashboard.card(teams.used)).toBeVisible();
    await dashboard.goDarkAndNarrow();
    await page.getByRole('button', { name: 'Signed in as ada@example.org' }).press('Enter');
    await expect(page.getByRole('button', { name: 'Sign out' })).toBeFocused();
    await dashboard.expectPresentable();
    await page.keyboard.press('Enter');
    await expect(page.getByRole('heading', { name: 'You have signed out.' })).toBeVisible();

    await page.goto(`${dashboard.url}/graph?lens=usage`);
    await page.getByRole('link', { name: 'Sign in' }).click();
    await expect(page.getByLabel('Account')).toBeVisible();
    const firstLogin = page.url();
    await logIn(page, 'brief');
    await page.waitForURL((url) => url.href !== firstLogin && url.pathname.startsWith('/interaction/'));
    await logIn(page, 'ada');
    await expect(dashboard.card(teams.used)).toBeVisible();
    expect(page.url()).toBe(`${dashboard.url}/graph?lens=usage`);
  } finally {
    provider.stop();
  }
});

test('offers Apply and Cancel only to a person who has the rights for them', async ({
  page,
  dashboard,
  plane,
}) => {
  const teams = twoTeams('rights');
  const [paused, slow] = [teams.ours('forgotten'), teams.ours('slow')];
  await plane.apply([...teams.objects, paused, slow]);
  await plane.admin.patch(refOf(paused), { metadata: { annotations: { 'crossplane.io/paused': 'true' } } });
  await plane.admin.delete(refOf(paused));
  const release = await hold(plane, slow);
  await grant(plane, { kind: 'Group', name: 'editors' }, [everything('*')], 'rights');
  await grant(plane, { kind: 'Group', name: 'viewers' }, [everything('list', 'get', 'watch')], 'rights');
  const provider = await startProvider({
    ada: { email: 'ada@example.org', groups: ['editors'] },
    vic: { email: 'vic@example.org', groups: ['viewers'] },
  });
  try {
    dashboard.env = provider.env;
    await dashboard.start('--kubeconfig', plane.kubeconfig);
    const apply = page.getByRole('button', { name: 'Apply…' });
    const cancel = page.getByRole('button', { name: 'Cancel run…' });
    await page.goto(`${dashboard.url}/stuck`);
    await logIn(page, 'ada');
    await expect(apply.first()).toBeVisible();
    await page.goto(`${dashboard.url}/review?${new URLSearchParams({ target: toTarget(refOf(slow)) })}`);
    await dashboard.confirm('slow');
    await expect(cancel).toBeVisible();
    const run = page.url();

    dashboard.expectedErrors.push(/status of 401/);
    await page.goto('about:blank');
    await page.context().clearCookies();
    await page.goto(run);
    await logIn(page, 'vic');
    await expect(page.getByText(/vic@example.org may not delete VPC\/slow/)).toBeVisible();
    await expect(cancel).toHaveCount(0);
    await page.goto(`${dashboard.url}/stuck`);
    await expect(dashboard.region('Remedies')).toContainText('vic@example.org may not patch VPC/forgotten');
    await expect(apply).toHaveCount(0);
  } finally {
    await release();
    await plane.admin.patch(refOf(paused), { metadata: { annotations: { 'crossplane.io/paused': null } } });
    provider.stop();
  }
});

test('does not pass off the counts of what a person may see as the whole', async ({
  page,
  dashboard,
  plane,
}) => {
  const { objects, top } = nestedPlatform({
    prefix: 'part',
    shape: 'v1',
    claim: 'Background',
    timeScale: 0.05,
  });
  await plane.apply(objects);
  await grant(plane, { kind: 'Group', name: 'tenants' }, [everything('*')], 'part');
  await grant(plane, { kind: 'Group', name: 'admins' }, [everything('*')]);
  const provider = await startProvider({
    ada: { email: 'ada@example.org', groups: ['admins'] },
    ten: { email: 'ten@example.org', groups: ['tenants'] },
  });
  async function openAs(account: string, url: string) {
    await page.goto('about:blank');
    await page.context().clearCookies();
    await page.goto(url);
    await logIn(page, account);
  }
  try {
    dashboard.env = provider.env;
    dashboard.expectedErrors.push(/status of 401/);
    await dashboard.start('--kubeconfig', plane.kubeconfig);
    const review = `${dashboard.url}/review?${new URLSearchParams({ target: toTarget(refOf(top)) })}`;
    await openAs('ten', review);
    await expect(dashboard.region('Confirmation')).toContainText('These count only what you may see.');
    await expect(dashboard.region('Confirmation')).not.toContainText('nothing was harmed');
    await dashboard.expectPresentable();

    await openAs('ada', review);
    await dashboard.confirm('part-claim');
    await expect(dashboard.region('Report')).toContainText('7 cloud resources destroyed');
    await expect(dashboard.region('Report')).not.toContainText('you may see');
    await openAs('ten', page.url());
    await expect(dashboard.region('Report')).toContainText(/Of what you may see: .* 0 cloud resources/);
  } finally {
    provider.stop();
  }
});

test('misses no event and gets none twice when its connection breaks', async ({ page, live, plane }) => {
  const teams = twoTeams('cut');
  const { root, top } = teams.stack('web');
  await plane.apply([...teams.objects, root]);
  const release = await hold(plane, top);
  const relay = await breakableRelay(live.url);
  try {
    live.url = relay.url;
    await live.review(root);
    await live.confirm('web');
    await expect(live.card(top)).toContainText('Deleting');
    // Beside the page's own stream, one that is left to the browser, which resumes by Last-Event-ID.
    const followed = await page.evaluateHandle(() => {
      const seen = { ids: [] as number[], last: '' };
      new EventSource(`/api/v1${location.pathname}/events`).onmessage = ({ lastEventId, data }) => {
        seen.ids.push(Number(lastEventId));
        seen.last = data;
      };
      return seen;
    });
    await expect.poll(async () => (await followed.jsonValue()).ids.length).toBeGreaterThan(1);

    live.expectedErrors.push(/net::ERR_/);
    relay.setUp(false);
    await expect(page.getByText('Disconnected')).toBeVisible();
    await release();
    await plane.waitUntilGone(root);
    relay.setUp(true);

    await live.expectRunStatus('Done');
    await expect(page.getByText(/^(\d+) of \1 gone/)).toBeVisible();
    await expect.poll(async () => (await followed.jsonValue()).last).toContain('"done"');
    const { ids } = await followed.jsonValue();
    expect(ids).toEqual(ids.map((_, index) => index + 1));
  } finally {
    await page.close();
    relay.close();
  }
});
