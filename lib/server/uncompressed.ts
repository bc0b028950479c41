import { subscribe } from 'node:diagnostics_channel';
import type { IncomingMessage } from 'node:http';

/**
 * For a server that only this machine reaches, where compressing a page's code takes longer than sending it.
 * Next.js has a setting for this only at build time.
 */
export function sendUncompressed(): void {
  subscribe('http.server.request.start', (message) => {
    delete (message as { request: IncomingMessage }).request.headers['accept-encoding'];
  });
}
