import { lstatSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { unlinkTemporaryClone } from '@/scripts/git-install.js';
import { scratchFolder } from '../../support/cli';

it.for([
  { install: 'git+file://...', inner: 'git+file://...', isLinkKept: false },
  { install: '.', inner: undefined, isLinkKept: true },
])('a global install of $install keeps the link to its source: $isLinkKept', ({ inner, isLinkKept }) => {
  const [source, prefix] = [realpathSync(scratchFolder()), scratchFolder()];
  const installed = path.join(prefix, 'lib/node_modules/kube-teardown');
  mkdirSync(path.dirname(installed), { recursive: true });
  symlinkSync(source, installed);
  unlinkTemporaryClone(source, {
    _PACOTE_NO_PREPARE_: inner,
    npm_config_global_prefix: prefix,
    npm_package_name: 'kube-teardown',
  });
  expect(lstatSync(installed).isSymbolicLink()).toBe(isLinkKept);
});
