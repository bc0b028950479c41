import type { Person } from '@/lib/model/person';
import type { Account } from './api-types';

/** Who a request comes from. */
export interface Viewer {
  name: string;
  /** Absent for the holder of the token, who sees all that the server sees. */
  person?: Person;
  mayChange: boolean;
  sessionId?: string;
  /** When the sign-in ends, in milliseconds since the epoch. */
  expiresAt?: number;
}

export function accountOf({ person, expiresAt }: Viewer): Account | undefined {
  if (!person || expiresAt === undefined) return undefined;
  return { ...person, expiresAt: new Date(expiresAt).toISOString() };
}
