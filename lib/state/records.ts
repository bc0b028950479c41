import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzipSync, gzip, gzipSync } from 'node:zlib';
import pLimit from 'p-limit';
import { isApiError, isConflict, isTransient } from '@/lib/cluster/api-error';
import { isRecord, type KubeObject } from '@/lib/model/kube-object';
import { messageOf, Problem } from '@/lib/model/problem';
import { EMPTY_HEAD, signHead, untrusted, verifiedHead, type Head } from './head';
import type { Home } from './home';
import type { Inventory } from './inventory';
import { CONFIG_MAP, isUsableId, nameOf, refTo, type Key } from './keys';

export const MIB = 1024 * 1024;
/** A ConfigMap holds 1 MiB. */
const PART_BYTES = MIB / 2;
const LARGEST_BLOCK_BYTES = 16 * MIB;
/** A longer text goes to the thread pool, so that others need not wait. */
const LONGEST_PACKED_AT_ONCE = 1_000_000;
/** A run's head is written whole at each append, so it stays small. */
const LARGEST_TAIL_BYTES = 16 * 1024;

export interface Found {
  object: KubeObject;
  head: Head;
}

/** Signed text of any size, as a head and its parts. */
export class Records {
  private readonly limitReads = pLimit(8);

  constructor(
    private readonly home: Home,
    private readonly inventory: Inventory,
  ) {}

  async find(key: Key): Promise<Found | undefined> {
    const object = isUsableId(key.id) ? await this.get(nameOf(key)) : undefined;
    return object && { object, head: verifiedHead(this.home, key, object) };
  }

  async read(key: Key): Promise<string | undefined> {
    const head = (await this.find(key))?.head;
    if (!head) return undefined;
    const blocks = await Promise.all(head.blocks.map((block) => this.readBlock(key, block)));
    return blocks.join('') + tailOf(head);
  }

  async readBlock(key: Key, digests: readonly string[]): Promise<string> {
    const parts = await this.limitReads.map(digests, async (digest) => {
      const part = partIn(await this.get(partName(key, digest)));
      if (digestOf(part) !== digest) throw untrusted(this.home, key, 'a part of it is missing or changed');
      return part;
    });
    return gunzipSync(Buffer.concat(parts)).toString();
  }

  /** For a record that is written once. It exists from the moment that its head does. */
  async put(key: Key, text: string, summary?: unknown): Promise<void> {
    try {
      const head = await this.extend(key, { ...EMPTY_HEAD, summary }, text);
      await this.inventory.create(key, nameOf(key), { data: signHead(this.home, key, head) }, true);
    } catch (error) {
      // What cannot be removed now goes with the next clean-up.
      if (!isConflict(error)) await this.inventory.remove(key).catch(() => undefined);
      throw this.notWritten(key, error);
    }
  }

  /** The head that has this text added. Any parts that it needs are stored; the head itself is not. */
  async extend(key: Key, head: Head, text: string): Promise<Head> {
    const whole = tailOf(head) + text;
    const packed = whole.length > LONGEST_PACKED_AT_ONCE ? await promisify(gzip)(whole) : gzipSync(whole);
    if (packed.length <= LARGEST_TAIL_BYTES) return { ...head, tail: packed.toString('base64') };
    if (packed.length > LARGEST_BLOCK_BYTES) {
      throw new Problem(
        'too-large',
        `This ${key.type} takes ${Math.ceil(packed.length / MIB)} MiB compressed, and the limit in the cluster is ${LARGEST_BLOCK_BYTES / MIB} MiB.`,
        'Choose fewer targets.',
      );
    }
    const digests: string[] = [];
    for (let start = 0; start < packed.length; start += PART_BYTES) {
      digests.push(await this.putPart(key, packed.subarray(start, start + PART_BYTES)));
    }
    return { ...head, blocks: [...head.blocks, digests], tail: '' };
  }

  /** Names the place, and keeps the cluster's own words. */
  notWritten(key: Key, error: unknown): unknown {
    if (!isApiError(error) && !isTransient(error)) return error;
    return new Problem(
      'storage',
      `The ${key.type} cannot be stored in the namespace ${this.home.namespace}: ${messageOf(error)}`,
      "Check that namespace's quota, and the server's rights to ConfigMaps and Leases in it.",
    );
  }

  private async putPart(key: Key, part: Buffer): Promise<string> {
    const digest = digestOf(part);
    const content = { binaryData: { part: part.toString('base64') } };
    await this.inventory.create(key, partName(key, digest), content, true).catch((error: unknown) => {
      // An earlier try got this far.
      if (!isConflict(error)) throw error;
    });
    return digest;
  }

  private get(name: string): Promise<KubeObject | undefined> {
    return this.home.cluster.get(refTo(CONFIG_MAP, this.home.namespace, name));
  }
}

export function tailOf({ tail }: Head): string {
  return tail && gunzipSync(Buffer.from(tail, 'base64')).toString();
}

function digestOf(part: Buffer): string {
  return createHash('sha256').update(part).digest('hex');
}

function partIn(object: KubeObject | undefined): Buffer {
  return Buffer.from(isRecord(object?.binaryData) ? String(object.binaryData.part) : '', 'base64');
}

function partName(key: Key, digest: string): string {
  return `${nameOf(key)}.${digest.slice(0, 16)}`;
}
