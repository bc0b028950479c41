import { unpack } from '@/lib/cluster/dump/decode';
import { isProblem, Problem } from '@/lib/model/problem';
import type { App } from '../app';
import { LARGEST_UPLOAD_MIB, MIB } from '../limits';
import { openSaved } from '../open-saved';
import { readBytes, type RouteContext } from '../route';

export const MOST_UPLOADS = 8;
const LONGEST_NAME = 200;

export interface DumpResponse {
  /** For `?source=`. */
  id: string;
}

/** The ids of the open uploads, oldest first. */
const uploadsByApp = new WeakMap<App, string[]>();

/** The body is the file as it is, and `?name=` is what to call it. It is kept in memory only. */
export async function openDump({ app, request, query, viewer }: RouteContext): Promise<DumpResponse> {
  const name = query.get('name')?.slice(0, LONGEST_NAME) || 'the uploaded file';
  // Never used twice, so that an old link cannot show another dump.
  const id = `upload-${crypto.randomUUID().slice(0, 8)}`;
  const bytes = await readUpload(request, name, app.limits.uploadMib);
  const opened = openSaved(id, [{ name, files: [{ name, bytes }] }]);
  const uploads = [...(uploadsByApp.get(app) ?? []), id];
  uploadsByApp.set(app, uploads.slice(-MOST_UPLOADS));
  await app.sources.put({ ...opened, uploadedBy: viewer.name });
  await Promise.all(uploads.slice(0, -MOST_UPLOADS).map((oldest) => app.sources.remove(oldest)));
  return { id };
}

async function readUpload(request: Request, name: string, mostMib: number): Promise<Uint8Array> {
  try {
    return unpack(await readBytes(request, mostMib * MIB), name, mostMib * MIB);
  } catch (error) {
    // What is over the usual limit would open nowhere else either.
    if (mostMib === LARGEST_UPLOAD_MIB || !isProblem(error) || error.code !== 'too-large') throw error;
    throw new Problem(
      'too-large',
      `${name} is over this server's limit of ${mostMib} MiB, unpacked.`,
      'Open it on your own machine, with: teardown --from FILE',
    );
  }
}
