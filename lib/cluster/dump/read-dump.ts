import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { Problem } from '@/lib/model/problem';
import { nameKey } from '@/lib/model/ref';
import { decode, unpack } from './decode';
import { filesAt, nameOf, readUpTo } from './files';
import { LIMITS } from './limits';
import { objectsIn } from './objects';
import { DocumentParser, placeOf } from './parse-document';
import { withOneSpelling } from './spelling';
import { splitDocuments } from './split';

export interface ReadOptions {
  /** Whether the folders inside a folder are read too. */
  recursive?: boolean;
}

/** A path as it was given, and its files, unpacked. */
export interface Input {
  name: string;
  files: { name: string; bytes: Uint8Array }[];
}

/** The objects in files, folders and `-` for standard input, in order. Secrets come without their data. */
export async function readDump(paths: string[], options?: ReadOptions): Promise<KubeObject[]> {
  return parseInputs(await readInputs(paths, options));
}

export async function readInputs(paths: string[], { recursive = true }: ReadOptions = {}): Promise<Input[]> {
  const inputs: Input[] = [];
  let room: number = LIMITS.bytes;
  for (const path of new Set(paths)) {
    const files: Input['files'] = [];
    for (const file of await filesAt(path, recursive)) {
      const bytes = unpack(await readUpTo(file, room), nameOf(file), Math.max(room, 1));
      room -= bytes.length;
      files.push({ name: nameOf(file), bytes });
    }
    inputs.push({ name: nameOf(path), files });
  }
  return inputs;
}

export function parseInputs(inputs: Input[]): KubeObject[] {
  const objectsOf = ({ name, files }: Input): KubeObject[] =>
    expectSome(
      files.flatMap((file) => readDocuments(file.bytes, file.name)),
      name,
    );
  const names = inputs.map(({ name }) => name).join(', ');
  return latestOfEach(withOneSpelling(inputs.flatMap(objectsOf), names));
}

/** The bytes of one file. The name is for messages. */
export function inputOf(bytes: Uint8Array, name: string): Input {
  return { name, files: [{ name, bytes: unpack(bytes, name) }] };
}

export function parseDump(bytes: Uint8Array, name: string): KubeObject[] {
  return parseInputs([inputOf(bytes, name)]);
}

function readDocuments(bytes: Uint8Array, name: string): KubeObject[][] {
  const parser = new DocumentParser(name);
  return Array.from(splitDocuments(decode(bytes, name)), (document) =>
    objectsIn(parser.parse(document), (path, cause, hint) => {
      throw new Problem('bad-file', `${name}, ${placeOf(document, path)}: ${cause}.`, hint);
    }),
  );
}

/** An empty list is an answer, but no document at all is a mistake. */
function expectSome(documents: KubeObject[][], name: string): KubeObject[] {
  if (documents.length > 0) return documents.flat();
  throw new Problem(
    'bad-file',
    `There is no YAML or JSON in ${name}.`,
    'Save the output of `kubectl get` with `-o yaml` or `-o json`.',
  );
}

/** Outputs overlap, as `managed` and `crossplane` do. The later copy of an object is the newer one. */
function latestOfEach(objects: KubeObject[]): KubeObject[] {
  return [...new Map(objects.map((object) => [nameKey(refOf(object)), object])).values()];
}
