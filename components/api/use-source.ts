import { createContext, use } from 'react';
import type { SourceInfo } from '@/lib/server/api-types';

export const SourceContext = createContext<SourceInfo | undefined>(undefined);

/** The source that the page is on. The frame shows no screen until it is known. */
export function useSource(): SourceInfo {
  const source = use(SourceContext);
  if (!source) throw new Error('A screen has to be inside the frame.');
  return source;
}
