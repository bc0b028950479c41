import { connect } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { format } from 'node:util';
import { log } from '@/lib/server/log';
import { runProgram } from './program';
import type { WebServer } from './serve';

/** Next.js's standalone server takes its settings from the environment, and starts as it is imported. */
const startBuiltWeb: WebServer = async ({ host, port }) => {
  Object.assign(process.env, {
    HOSTNAME: host,
    PORT: String(port),
    NEXT_MANUAL_SIG_HANDLE: '1',
    NEXT_TELEMETRY_DISABLED: '1',
  });
  // Longer than a proxy keeps an idle connection, or it would send on one that is just being closed.
  process.env.KEEP_ALIVE_TIMEOUT ??= '620000';
  // Its banner offers links without the token. Its warnings and errors belong in the log, as JSON like the rest.
  console.log = () => undefined;
  console.warn = (...parts: unknown[]) => log.warn(format(...parts));
  console.error = (...parts: unknown[]) => log.error(format(...parts));
  await import(new URL('web/server.js', import.meta.url).href);
  while (!(await isListening(host, port))) await delay(25);
};

function isListening(host: string, port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ host, port }, () => {
      socket.destroy();
      resolve(true);
    });
    socket.on('error', () => resolve(false));
  });
}

await runProgram(process.argv.slice(2), startBuiltWeb);
