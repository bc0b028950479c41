import type { Readable } from 'node:stream';
import type { Ref } from '@/lib/model/ref';
import type { LogRequest } from '../cluster';
import type { Requester } from './api-client';
import { segment } from './wire';

/** Each line starts with the kubelet's time, because a controller's own may be of any zone. */
export function containerLog(
  client: Requester,
  { name, namespace = '' }: Ref,
  { container, previous, since, lines, bytes, timeoutMs }: LogRequest,
): Promise<string> {
  const query = new URLSearchParams({
    container,
    previous: String(previous),
    sinceTime: since,
    tailLines: String(lines),
    limitBytes: String(bytes),
    timestamps: 'true',
  });
  const path = `/api/v1/namespaces/${segment(namespace)}/pods/${segment(name)}/log?${query.toString()}`;
  return client.exchange({ path, accept: '*/*' }, timeoutMs, (body) => textUpTo(bytes, body));
}

/** A kubelet may send more than it was asked for. */
async function textUpTo(bytes: number, body: Readable): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= bytes) break;
  }
  return Buffer.concat(chunks, Math.min(size, bytes)).toString();
}
