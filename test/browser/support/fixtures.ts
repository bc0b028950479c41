import { test as base, expect } from '@playwright/test';
import { BUCKET } from '@/lib/sandbox/demo/installation';
import { startControlPlane, type ControlPlane } from '../../support/control-plane';
import { startServer } from '../../support/server';
import { Dashboard, type Server } from './dashboard';

interface Fixtures {
  /** Not started yet. The test fails if the page logs an error or asks another host for anything. */
  dashboard: Dashboard;
  /** On the real control plane, by a server that the tests share. */
  live: Dashboard;
  sandbox: Dashboard;
}

export const test = base.extend<Fixtures, { plane: ControlPlane; liveServer: Server }>({
  plane: [
    // Playwright reads a fixture's needs from this pattern, so it has to be there even when empty.
    async ({}, provide) => {
      const plane = await startControlPlane({ kinds: [BUCKET] });
      await provide(plane);
      await plane.stop();
    },
    { scope: 'worker', timeout: 180_000 },
  ],

  liveServer: [
    async ({ plane }, provide) => {
      const server = await startServer({ args: ['--kubeconfig', plane.kubeconfig] });
      await provide(server);
      await server.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],

  async dashboard({ page }, provide) {
    const dashboard = new Dashboard(page);
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      const isExpected = dashboard.expectedErrors.some((pattern) => pattern.test(message.text()));
      if (message.type() === 'error' && !isExpected)
        faults.push(`${message.text()} (${message.location().url})`);
    });
    page.on('request', (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith('http') && hostname !== '127.0.0.1') faults.push(`Asked for ${request.url()}`);
    });
    await provide(dashboard);
    await page.close();
    await dashboard.stop();
    expect(faults).toEqual([]);
  },

  async live({ dashboard, liveServer }, provide) {
    dashboard.use(liveServer);
    await provide(dashboard);
  },

  async sandbox({ dashboard }, provide) {
    await dashboard.start('--sandbox');
    await provide(dashboard);
  },
});

export { expect };
