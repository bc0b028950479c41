import type { OutgoingHttpHeaders } from 'node:http';
import type { Person } from '@/lib/model/person';

/** The kubeconfig's own impersonation is dropped, so that the person does not get its groups. */
export function impersonating({ user, groups }: Person, own: OutgoingHttpHeaders): OutgoingHttpHeaders {
  const credentials = Object.entries(own).filter(([name]) => !/^impersonate-/i.test(name));
  return {
    ...Object.fromEntries(credentials),
    'Impersonate-User': asBytes(user),
    ...(groups.length > 0 && { 'Impersonate-Group': groups.map(asBytes) }),
  };
}

/** Node sends headers as Latin-1, and the API server reads them as UTF-8. */
export function asBytes(name: string): string {
  return Buffer.from(name).toString('latin1');
}
