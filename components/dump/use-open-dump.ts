import { useRouter } from 'next/navigation';
import type { DumpResponse } from '@/lib/server/api-types';
import { request } from '../api/request';
import { useAction, type Action } from '../api/use-action';
import { useUrl } from '../navigation/use-url';
import { uploadOf, type ChosenFile } from './chosen-files';

/** Hands files to the server, and goes to the source that they become. */
export function useOpenDump(): Action<[Promise<ChosenFile[]>]> {
  const { href } = useUrl();
  const router = useRouter();
  return useAction(async (files: Promise<ChosenFile[]>) => {
    const { name, body } = await uploadOf(await files);
    const url = href('/api/v1/dumps', { source: undefined, name });
    const { id } = await request<DumpResponse>(url, { method: 'POST', body });
    router.push(href('/', { source: id }));
  });
}
