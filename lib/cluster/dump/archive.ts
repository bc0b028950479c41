import { messageOf, Problem } from '@/lib/model/problem';
import { hasMark } from './decode';

/** A file in a folder or an archive. */
export interface Entry {
  name: string;
  /** As far as it is known before reading. */
  size?: number;
  read: () => Promise<Uint8Array>;
}

/** The files of a tar or zip archive, in memory. Nothing if the bytes are neither. */
export function entriesOf(bytes: Uint8Array, name: string): AsyncIterable<Entry> | undefined {
  if (hasMark(bytes, 'PK\x03\x04')) return zipEntries(bytes, name);
  return hasMark(bytes, 'ustar', 257) ? tarEntries(bytes, name) : undefined;
}

async function* tarEntries(bytes: Uint8Array, name: string): AsyncGenerator<Entry> {
  const { unpackTar } = await import('modern-tar');
  for (const { header, data } of await unpackTar(bytes, { strict: true }).catch(refuse(name))) {
    if (header.type === 'file' && data) yield { name: header.name, read: () => Promise.resolve(data) };
  }
}

async function* zipEntries(bytes: Uint8Array, name: string): AsyncGenerator<Entry> {
  const { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } =
    await import('@zip.js/zip.js/lib/zip-core-native.js');
  const zip = new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false, checkCrc32: true });
  try {
    for await (const entry of zip.getEntriesGenerator()) {
      if (entry.directory) continue;
      yield {
        // Windows PowerShell writes backslashes.
        name: entry.filename.replaceAll('\\', '/'),
        // The library stops at the first byte past this size.
        size: entry.uncompressedSize,
        read: () => entry.getData(new Uint8ArrayWriter()).catch(refuse(name)),
      };
    }
  } catch (error) {
    refuse(name)(error);
  }
}

function refuse(name: string): (error: unknown) => never {
  return (error) => {
    throw new Problem(
      'bad-file',
      `The archive ${name} cannot be unpacked: ${messageOf(error).replace(/\.$/, '')}.`,
      'If another tool can unpack it, give the folder.',
    );
  };
}
