import type { Entry } from '@/lib/cluster/dump/archive';
import { isLog } from '@/lib/cluster/dump/file-names';
import type { Input, Unpacker } from '@/lib/cluster/dump/unpacker';
import { Problem } from '@/lib/model/problem';
import type { Question } from './transfer';

/** One file, or a form whose fields are named by the paths of its files. As on the command line, each file or folder is an input. */
export async function inputsOf(
  body: Uint8Array,
  { name, contentType }: Question,
  unpacker: Unpacker,
): Promise<Input[]> {
  if (!contentType?.startsWith('multipart/form-data')) return [await unpacker.file(body, name)];
  const inputs: Input[] = [];
  const folders = new Map<string, Entry[]>();
  for (const [path, part] of await partsOf(body, contentType)) {
    const read = async (): Promise<Uint8Array> => new Uint8Array(await new Blob([part]).arrayBuffer());
    const [top = '', ...rest] = path.split('/');
    // In place of a log that it could not read, the page sends text and no file.
    const size = typeof part === 'string' && isLog(path) ? undefined : new Blob([part]).size;
    if (rest.length === 0) inputs.push(await unpacker.file(await read(), path));
    else
      folders
        .set(top, folders.get(top) ?? [])
        .get(top)
        ?.push({ name: rest.join('/'), size, read });
  }
  for (const [folder, entries] of folders) inputs.push(await unpacker.folder(entries, folder, `${folder}/`));
  if (inputs.length === 0) throw new Problem('bad-request', 'The form has no files.');
  return inputs;
}

async function partsOf(body: Uint8Array, contentType: string): Promise<FormData> {
  try {
    return await new Response(body as Uint8Array<ArrayBuffer>, {
      headers: { 'content-type': contentType },
    }).formData();
  } catch {
    throw new Problem('bad-request', 'The request body is not valid multipart/form-data.');
  }
}
