import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium';

// These tests drive the built server, so run `npm run build` first.
export default defineConfig({
  testDir: 'test/browser',
  // Each worker has one control plane, which its tests share.
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] },
  },
});
