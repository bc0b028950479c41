import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { InvalidArgumentError } from 'commander';
import { messageOf, Problem } from '@/lib/model/problem';

export const USUAL_PORT = 7326;

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}

/** The port that was asked for, else the usual one, else any. Tried here, because Next.js fails with a stack trace. */
export async function choosePort(host: string, wanted: number | undefined): Promise<number> {
  try {
    return await (wanted === undefined
      ? probe(host, USUAL_PORT).catch(() => probe(host, 0))
      : probe(host, wanted));
  } catch (error) {
    throw new Problem(
      'conflict',
      `Teardown cannot listen on ${host}: ${messageOf(error)}`,
      'Pass another --port or --host.',
    );
  }
}

async function probe(host: string, port: number): Promise<number> {
  const server = createServer().listen(port, host);
  await once(server, 'listening');
  const bound = (server.address() as AddressInfo).port;
  await once(server.close(), 'close');
  return bound;
}
