import { Problem } from '@/lib/model/problem';
import { compareText } from '@/lib/model/wording';
import { entriesOf, type Entry } from './archive';
import { toText, unpack } from './decode';
import { isHidden, isLog, isSavedByHand, isYamlOrJson } from './file-names';
import { LIMITS, tooManyBytes } from './limits';
import { HEAD, startsAsLog } from './log-lines';
import { troubleIn, type PodLog } from './pod-logs';

export interface SavedFile {
  name: string;
  bytes: Uint8Array;
}

/** A file, folder or archive as it was given, and its files, unpacked. */
export interface Input {
  name: string;
  files: SavedFile[];
  /** Only a folder or an archive has this: the names of its files that were not read. */
  others?: string[];
  logs?: PodLog[];
  /** The logs that are too large, or damaged. */
  unreadLogs?: string[];
  isArchive?: boolean;
}

export function hasOnlyLogs({ files, logs = [] }: Input): boolean {
  return files.length === 0 && logs.length > 0;
}

/** What people redirect kubectl's output to may be called a log too, or start with kubectl's own log. */
const HOLDS_OBJECTS =
  /^(\x1b\[[\d;]*m)*(- )?(apiVersion|object)(\x1b\[[\d;]*m)*:|^ *"apiVersion":|^\[?\{"(apiVersion|kind|object|type":"\w+","object)":/m;

/** The text of a file that is a log, by its name or by its first lines. */
function logIn(bytes: Uint8Array, name: string): string | undefined {
  const mayBeLog = isLog(name) || (!/\.ya?ml$/i.test(name) && startsAsLog(toText(bytes.subarray(0, HEAD))));
  const text = mayBeLog ? toText(bytes) : undefined;
  return text === undefined || HOLDS_OBJECTS.test(text) ? undefined : text;
}

/** Unpacks all that was given, within one limit on size. */
export class Unpacker {
  /** Logs have limits of their own, and one that is over them is skipped. */
  private readonly logRoom: Record<keyof typeof LIMITS.logs, number>;

  constructor(
    /** How many more bytes may be read. */
    public room: number = LIMITS.bytes,
    private readonly tooLarge = tooManyBytes,
  ) {
    const { each, read, kept } = LIMITS.logs;
    const share = room / LIMITS.bytes;
    this.logRoom = { each: each * share, read: read * share, kept: kept * share };
  }

  async file(packed: Uint8Array, name: string): Promise<Input> {
    if (packed.length > this.room) throw this.tooLarge(name);
    const entries = entriesOf(packed, name);
    if (entries) return { ...(await this.folder(entries, name, `${name}/`)), isArchive: true };
    const bytes = this.unpack(packed, name);
    this.room -= bytes.length;
    const log = logIn(bytes, name);
    if (log !== undefined) return { name, files: [], logs: [{ entries: troubleIn(log) }] };
    return { name, files: [{ name, bytes }] };
  }

  /** `prefix` goes before the name of each entry. */
  async folder(
    entries: AsyncIterable<Entry> | Iterable<Entry>,
    name: string,
    prefix: string,
  ): Promise<Input> {
    const files: SavedFile[] = [];
    const others: string[] = [];
    const logs: PodLog[] = [];
    const unreadLogs: string[] = [];
    let seen = 0;
    for await (const entry of entries) {
      if (++seen > LIMITS.files)
        throw new Problem('too-large', `${name} has more than ${LIMITS.files.toLocaleString('en')} files.`);
      if (isHidden(entry.name)) continue;
      const path = prefix + entry.name.replace(/^\.\//, '');
      if (isYamlOrJson(path)) files.push(await this.take(entry, path));
      else if (!isLog(path) || entry.size === 0) others.push(path);
      else if (!(await this.takeLog(entry, logs))) unreadLogs.push(path);
    }
    // The later copy of an object is used, so the order must not depend on who packed the files.
    files.sort((a, b) => a.name.localeCompare(b.name, 'en'));
    return {
      name,
      files,
      others: others.sort(compareText),
      unreadLogs: unreadLogs.sort(compareText),
      logs: logs.sort((a, b) => compareText(a.path ?? '', b.path ?? '')),
    };
  }

  private async takeLog({ name, size, read }: Entry, logs: PodLog[]): Promise<boolean> {
    const room = this.logRoom;
    const most = Math.floor(Math.min(room.each, room.read));
    if (!size || size > most || room.kept <= 0) return false;
    // The objects are of use without it.
    const bytes = await read()
      .then((packed) => unpack(packed, name, most))
      .catch(() => undefined);
    room.read -= bytes?.length ?? most;
    if (!bytes) return false;
    const entries = troubleIn(toText(bytes));
    for (const entry of entries) room.kept -= entry.length;
    logs.push({ path: isSavedByHand(name) ? undefined : name, entries });
    return true;
  }

  private async take({ size = 0, read }: Entry, name: string): Promise<SavedFile> {
    if (size > this.room) throw this.tooLarge(name);
    const bytes = this.unpack(await read(), name);
    this.room -= bytes.length;
    return { name, bytes };
  }

  private unpack(bytes: Uint8Array, name: string): Uint8Array {
    return unpack(bytes, name, Math.max(this.room, 1), this.tooLarge);
  }
}
