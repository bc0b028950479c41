// Installs and builds whatever is missing or outdated. Plain JavaScript, because it runs before any install.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { unlinkTemporaryClone } from './git-install.js';
import { ROOT, runOrExit } from './shell.js';

const BUILD_INPUTS = [
  'app',
  'components',
  'lib',
  'public',
  'scripts',
  'next.config.ts',
  'postcss.config.mjs',
  'proxy.ts',
  'tsconfig.json',
  'package.json',
  'package-lock.json',
];

/**
 * @param {string} name
 * @returns {string[]}
 */
function filesUnder(name) {
  const file = path.resolve(ROOT, name);
  if (!existsSync(file)) return [];
  if (!statSync(file).isDirectory()) return [file];
  return readdirSync(file)
    .sort()
    .flatMap((child) => filesUnder(path.join(file, child)));
}

/** @returns {boolean} */
function isInstalled() {
  /** @type {{ devDependencies: Record<string, string> }} */
  const { devDependencies } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  return Object.entries(devDependencies).every(([name, version]) => {
    const manifest = path.join(ROOT, 'node_modules', name, 'package.json');
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
  });
}

unlinkTemporaryClone(ROOT, process.env);
if (!isInstalled()) runOrExit('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);

const hash = createHash('sha256');
for (const file of BUILD_INPUTS.flatMap(filesUnder))
  hash.update(path.relative(ROOT, file)).update(readFileSync(file));
const inputs = hash.digest('hex');
const stamp = path.join(ROOT, 'dist', 'built-from');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== inputs) {
  runOrExit('npx', ['tsx', 'scripts/build.ts']);
  writeFileSync(stamp, inputs);
}
