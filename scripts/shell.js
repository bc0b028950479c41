import { spawnSync } from 'node:child_process';
import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '..');

const ENVIRONMENT = {
  NEXT_TELEMETRY_DISABLED: '1',
  // npm hands its flags down, and those of `npm install --global` or `npm pack --dry-run` are not meant for the build.
  npm_config_global: 'false',
  npm_config_location: 'project',
  npm_config_dry_run: 'false',
};

/**
 * Runs a program in the project's folder, and says whether it succeeded. By default it prints to standard
 * error, so that standard output stays free for the answer of `npm start -- plan ... -o json`.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.WriteStream} [output]
 * @returns {boolean}
 */
export function succeeds(program, args, output = process.stderr) {
  const { status } = spawnSync(program, args, {
    cwd: ROOT,
    env: { ...process.env, ...ENVIRONMENT },
    stdio: ['ignore', output, process.stderr],
    shell: process.platform === 'win32',
  });
  return status === 0;
}

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {void}
 */
export function runOrExit(program, args) {
  if (succeeds(program, args)) return;
  console.error(`error: "${[program, ...args].join(' ')}" failed.`);
  process.exit(1);
}
