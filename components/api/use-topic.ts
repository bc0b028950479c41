import { createContext, use } from 'react';
import type { SWRResponse } from 'swr';
import type { Topic } from '@/lib/server/api-types';
import type { RequestError } from './request';
import { useApi } from './use-api';

export const POLL_MS = 2000;

/** True below a live view, whose stream brings the topics. */
export const TopicsArePushed = createContext(false);

/** Keeps the answer of a route current, and polls only where no stream does that. */
export function useTopic<Answer>(topic: Topic | undefined): SWRResponse<Answer, RequestError> {
  const isPushed = use(TopicsArePushed);
  const config = isPushed
    ? { revalidateOnMount: false, revalidateOnFocus: false }
    : { refreshInterval: POLL_MS };
  return useApi<Answer>(topic, config);
}
