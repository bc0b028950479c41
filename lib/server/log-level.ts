export const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];

/** The level that TEARDOWN_LOG_LEVEL asks for, in any letter case. None if it names no level. */
export function logLevel(env = process.env): string | undefined {
  const wanted = env.TEARDOWN_LOG_LEVEL?.toLowerCase() || 'info';
  return LOG_LEVELS.find((level) => level === wanted);
}
