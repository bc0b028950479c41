import * as z from 'zod';
import { isRecord, type KubeObject } from '@/lib/model/kube-object';
import { Problem } from '@/lib/model/problem';
import type { Home } from './home';
import { nameOf, type Key } from './keys';

// Stored records must open in every later release: test/fixtures/state keeps one of each format.

const RECORD_FORMAT = 1;

const headSchema = z.object({
  /** The UID of its own ConfigMap, in a record that grows. */
  uid: z.string().optional(),
  summary: z.unknown().optional(),
  /** The content, in order. Each block is gzipped and cut into parts, which are named here by SHA-256. */
  blocks: z.array(z.array(z.string())),
  /** What follows the last block and is too small for one, gzipped and in base64. */
  tail: z.string(),
});

/** The one signed object of a record. It names all the rest, so nothing can be changed, moved or cut off. */
export type Head = z.infer<typeof headSchema>;

export const EMPTY_HEAD: Head = { blocks: [], tail: '' };

export function signHead({ signer }: Home, key: Key, head: Head): Record<'head' | 'signature', string> {
  const text = JSON.stringify({ format: RECORD_FORMAT, ...head });
  return { head: text, signature: signer.sign(nameOf(key), text) };
}

export function signatureOf({ data }: KubeObject): string {
  return isRecord(data) && typeof data.signature === 'string' ? data.signature : '';
}

export function verifiedHead(home: Home, key: Key, object: KubeObject): Head {
  const text = isRecord(object.data) && typeof object.data.head === 'string' ? object.data.head : '';
  if (!home.signer.verifies(nameOf(key), text, signatureOf(object))) {
    throw untrusted(
      home,
      key,
      'its signature does not match, so it was changed, or signed with another TEARDOWN_SECRET',
    );
  }
  const json: unknown = JSON.parse(text);
  const { format } = z.object({ format: z.number() }).parse(json);
  if (format > RECORD_FORMAT) {
    const message = `The stored ${key.type} ${key.id} has format ${format}, from a newer Teardown.`;
    throw new Problem('storage', message, 'Upgrade Teardown to open it.');
  }
  const head = headSchema.parse(json);
  if (head.uid !== undefined && head.uid !== object.metadata.uid) {
    throw untrusted(home, key, 'it is a copy of the object that was signed');
  }
  return head;
}

export function untrusted({ namespace }: Home, key: Key, reason: string): Problem {
  return new Problem(
    'storage',
    `The stored ${key.type} ${key.id} cannot be trusted: ${reason}.`,
    `It is ConfigMap/${nameOf(key)} in ${namespace}. Every process that shares the state needs the same TEARDOWN_SECRET.`,
  );
}
