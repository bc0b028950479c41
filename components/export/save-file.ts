import { send } from '../api/request';

/** Saves an answer under the name that the server gives it. Not by a link, which would save a refusal too. */
export async function saveFile(url: string, init?: RequestInit): Promise<void> {
  const response = await send(url, init);
  const link = document.createElement('a');
  link.download = /filename="(.+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1] ?? '';
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  URL.revokeObjectURL(link.href);
}
