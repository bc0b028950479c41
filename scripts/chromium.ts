import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from '@playwright/test';
import { succeeds } from './shell.js';

/** The headless shell is the same engine, without the browser's own pages to draw. */
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];

export function findChromium(): string | undefined {
  const setting = process.env.TEARDOWN_TEST_CHROMIUM;
  const onPath = (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => NAMES.map((name) => path.join(folder, name)));
  return (setting ? [setting] : [...onPath, chromium.executablePath()]).find((file) => existsSync(file));
}

/** The path of a Chromium. If there is none, installs Debian's where that needs no password, else Playwright's. */
export function ensureChromium(): string | undefined {
  const found = findChromium();
  if (found ?? process.env.TEARDOWN_TEST_CHROMIUM) return found;
  if (
    process.getuid?.() === 0 &&
    existsSync('/etc/debian_version') &&
    succeeds('apt-get', ['update', '-qq'])
  ) {
    succeeds('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium-headless-shell']);
  }
  if (!findChromium()) succeeds('npx', ['playwright', 'install', 'chromium']);
  return findChromium();
}
