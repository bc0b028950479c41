import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import path from 'node:path';

/**
 * To prepare `npm install --global git+...`, npm runs an inner install in a temporary clone. That one is global
 * too, and replaces the package's folder with a link to the clone, which is then deleted. This puts the folder back.
 * @param {string} clone
 * @param {Record<string, string | undefined>} env
 * @returns {void}
 */
export function unlinkTemporaryClone(clone, env) {
  const {
    _PACOTE_NO_PREPARE_: isInnerInstall,
    npm_config_global_prefix: prefix,
    npm_package_name: name,
  } = env;
  if (!isInnerInstall || !prefix || !name) return;
  const folder = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (folder === clone || !existsSync(folder) || realpathSync(folder) !== clone) return;
  unlinkSync(folder);
  mkdirSync(folder);
}
