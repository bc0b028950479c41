import { useRouter } from 'next/navigation';
import type { DumpResponse } from '@/lib/server/api-types';
import { request } from '../api/request';
import { useAction, type Action } from '../api/use-action';
import { useUrl } from '../navigation/use-url';

/** Hands a file to the server, and goes to the source that it becomes. */
export function useOpenDump(): Action<[File]> {
  const { href } = useUrl();
  const router = useRouter();
  return useAction(async (file: File) => {
    const url = href('/api/v1/dumps', { source: undefined, name: file.name });
    const { id } = await request<DumpResponse>(url, { method: 'POST', body: file });
    router.push(href('/', { source: id }));
  });
}
