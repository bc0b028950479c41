import { maskPasswords } from '@/lib/model/passwords';
import { isProblem } from '@/lib/model/problem';

/** A refusal by the API server. The message is the cluster's own, less any password that a webhook put in it. */
export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(
    readonly status: number,
    readonly reason: string,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(maskPasswords(message));
  }
}

export function isApiError(error: unknown, status?: number): error is ApiError {
  if (!(error instanceof Error) || error.name !== 'ApiError') return false;
  return status === undefined || ('status' in error && error.status === status);
}

/** A denial and an edit conflict are both 409. Only the webhook's name tells them apart. */
export function isUsageDenial(error: unknown): boolean {
  return isApiError(error, 409) && error.message.includes('admission webhook "nousages.');
}

export function isConflict(error: unknown): boolean {
  return isApiError(error, 409) && !error.message.includes('admission webhook');
}

export function isTransient(error: unknown): boolean {
  if (isProblem(error)) return error.code === 'unreachable';
  return isApiError(error) && (error.status === 429 || error.status >= 500);
}
