import type { OutgoingHttpHeaders } from 'node:http';
import { isSystemName, type Person } from '@/lib/model/person';
import { Problem } from '@/lib/model/problem';
import type { Requester } from './api-client';

/** A client that can only send as this person. Closing it leaves the connections to their owner. */
export function clientAs(person: Person, client: Requester): Requester {
  // The server ignores an empty Impersonate-User, and would take the request for our own.
  const refused = [person.user, ...person.groups].find((name) => name.trim() === '' || isSystemName(name));
  if (refused !== undefined) throw new Problem('forbidden', `Teardown never acts as "${refused}".`);
  return {
    json: (request) => client.json({ ...request, as: person }),
    exchange: (request, timeoutMs, read) => client.exchange({ ...request, as: person }, timeoutMs, read),
    close: () => undefined,
  };
}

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
