import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './shell.js';

interface Manifest {
  name: string;
  version: string;
  license?: string;
  repository?: string | { url?: string };
  dependencies?: Record<string, string>;
}

const LICENCE_FILE = /^(licen[cs]e|notice|copying)(\.|-|$)/i;
const HEADING = `Teardown is built with the packages below, and ships all or a part of each.
The source of each is at the address given, and at that version in the npm registry.`;

/** Bundles only to learn what is imported. */
const DRY_RUN = {
  absWorkingDir: ROOT,
  bundle: true,
  format: 'esm',
  outdir: 'unused',
  write: false,
  metafile: true,
  logLevel: 'error',
} as const;

/** Lists every package that the source imports, and all that those depend on or bring in, with their licence texts. */
export async function writeNotices(output: string): Promise<void> {
  const imported = (await importedPackages()).flatMap((name) => folderOf(name, ROOT) ?? []);
  const folders = new Set([...imported, ...(await foldersInCommand())]);
  for (const folder of folders) {
    for (const name of Object.keys(manifestIn(folder).dependencies ?? {})) {
      const found = folderOf(name, folder);
      if (found) folders.add(found);
    }
  }
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  await writeFile(path.join(ROOT, output), [HEADING, ...notices].join(`\n\n${'='.repeat(80)}\n\n`));
}

async function importedPackages(): Promise<string[]> {
  const { metafile } = await build({
    ...DRY_RUN,
    entryPoints: ['lib/cli/main.ts', 'proxy.ts', 'app/**/*.ts', 'app/**/*.tsx'],
    packages: 'external',
    jsx: 'automatic',
  });
  return Object.values(metafile.inputs)
    .flatMap(({ imports }) => imports.filter(({ external }) => external))
    .flatMap((imported) => /^(@[^/]+\/)?[\w.-]+(?=\/|$)/.exec(imported.path)?.[0] ?? []);
}

/** A package may load one that it does not depend on, as `debug` does `supports-color`, and the bundler takes that too. */
async function foldersInCommand(): Promise<string[]> {
  const { metafile } = await build({ ...DRY_RUN, entryPoints: ['lib/cli/main.ts'], platform: 'node' });
  return Object.keys(metafile.inputs)
    .flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [])
    .map((folder) => path.join(ROOT, folder));
}

function folderOf(name: string, from: string): string | undefined {
  const folder = path.join(from, 'node_modules', name);
  if (existsSync(path.join(folder, 'package.json'))) return folder;
  return from.length > ROOT.length ? folderOf(name, path.dirname(from)) : undefined;
}

function manifestIn(folder: string): Manifest {
  return JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8')) as Manifest;
}

function noticeOf(folder: string): string {
  const { name, version, license = 'see below', repository } = manifestIn(folder);
  const source = typeof repository === 'string' ? repository : repository?.url;
  // Next.js carries copies of other packages, each with its own licence.
  const texts = readdirSync(folder, { recursive: name === 'next', withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => readFileSync(path.join(entry.parentPath, entry.name), 'utf8').trim());
  return [`${name} ${version} (${license})\n${source ?? ''}`, ...new Set(texts)].join('\n\n');
}
