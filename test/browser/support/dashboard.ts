import { expect, type Locator, type Page } from '@playwright/test';
import { toTarget } from '@/components/navigation/targets';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { scratchFolder } from '../../support/cli';
import { startServer } from '../../support/server';
import { layoutFaults, seriousViolations } from './looks';

const MOST_TABS = 40;

export type Server = Awaited<ReturnType<typeof startServer>>;

/** The built server, and a browser that is signed in to it. */
export class Dashboard {
  /** Chromium logs each refused request, so a test that provokes one says so here. */
  readonly expectedErrors: RegExp[] = [];
  /** Where the browser is sent. */
  url = '';
  env: Record<string, string> = {};
  private readonly stateDir = scratchFolder();
  private server?: Server;
  private token = '';

  constructor(private readonly page: Page) {}

  /** After `stop`, it starts again at the same address and with the same runs. */
  async start(...args: string[]) {
    const port = this.server ? ['--port', new URL(this.server.url).port] : [];
    this.server = await startServer({
      args: [...args, ...port],
      env: { TEARDOWN_STATE_DIR: this.stateDir, ...this.env },
    });
    this.use(this.server);
  }

  /** Sends the browser to a server. One that is not from `start` is not this test's to stop. */
  use({ url, token }: Server) {
    this.url = url;
    this.token = token;
  }

  async stop() {
    await this.server?.stop();
  }

  async open(path: string) {
    const url = new URL(path, this.url);
    url.searchParams.set('token', this.token);
    await this.page.goto(url.href);
  }

  review(...targets: KubeObject[]) {
    const query = new URLSearchParams(targets.map((target) => ['target', toTarget(refOf(target))]));
    return this.open(`/review?${query}`);
  }

  async confirm(phrase: string) {
    await this.page.getByLabel('to confirm').fill(phrase);
    await this.page.getByRole('button', { name: /^Delete \d+ object/ }).click();
  }

  async expectRunStatus(word: string) {
    await expect(this.page.getByRole('status', { name: 'Status' })).toHaveText(word);
  }

  /** What is on the screen now fits, and is accessible. */
  async expectPresentable() {
    await expect(this.page).toHaveTitle(/Teardown/);
    await expect.poll(() => layoutFaults(this.page)).toEqual([]);
    expect(await seriousViolations(this.page)).toEqual([]);
  }

  /** The other half of the looks: most tests run in the light, at 1440 px. */
  async goDarkAndNarrow() {
    await this.page.emulateMedia({ colorScheme: 'dark' });
    await this.page.setViewportSize({ width: 800, height: 900 });
  }

  /** Presses Tab until something has the focus, which shows that the keyboard can get there. */
  async tabTo(target: Locator) {
    await expect(target).toBeEnabled();
    for (let presses = 0; presses < MOST_TABS; presses += 1) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await this.page.keyboard.press('Tab');
    }
    throw new Error(`Tab does not reach ${target}.`);
  }

  /** A card in the graph, by its object or as `Kind/name`. */
  card(of: KubeObject | string) {
    const name = typeof of === 'string' ? of : `${of.kind}/${of.metadata.name}`;
    return this.page.locator(`[data-card=${JSON.stringify(name)}]`);
  }

  region(name: string) {
    return this.page.getByRole('region', { name, exact: true });
  }
}
