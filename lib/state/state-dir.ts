import path from 'node:path';
import envPaths from 'env-paths';

/** Where runs and snapshots are kept. Absolute, because the web server changes directory. */
export function stateDir(env = process.env): string {
  if (env.TEARDOWN_STATE_DIR) return path.resolve(env.TEARDOWN_STATE_DIR);
  const paths = envPaths('teardown', { suffix: '' });
  // On Linux `log` is the XDG state folder. Elsewhere it is one that the system may clear.
  return process.platform === 'linux' ? paths.log : paths.data;
}
