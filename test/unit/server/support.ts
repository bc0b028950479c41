import { onTestFinished, vi } from 'vitest';
import { realClock } from '@/lib/cluster/clock';
import type { Cluster, Permission } from '@/lib/cluster/cluster';
import type { Person } from '@/lib/model/person';
import { Access } from '@/lib/server/access';
import { Sessions } from '@/lib/server/auth/sessions';
import { openSource } from '@/lib/server/open-source';
import { RIGHTS_KEPT_MS } from '@/lib/server/visibility/rights';
import { Sources } from '@/lib/server/sources';
import { WatchedSource } from '@/lib/source/watched-source';
import { ApiError } from '@/lib/cluster/api-error';
import { folderSignOuts } from '@/lib/state/folder-sign-outs';
import { installTestApp } from '../../support/app';
import { scratchFolder } from '../../support/cli';
import { overriding } from '../../support/memory';

export const SITE = new URL('http://127.0.0.1:1');
export const SECRET = 's'.repeat(32);

export type Rbac = (person: Person, permission: Permission) => boolean;

const modules = import.meta.glob('../../../app/api/v1/**/route.ts');

/** Sends a request to the real route, in this process. */
export async function call(method: string, path: string, headers: Record<string, string>, body?: unknown) {
  const url = new URL(`/api/v1${path}`, SITE);
  for (const [file, load] of Object.entries(modules)) {
    const pattern = file.replace(/^.*?\/api|\/route\.ts$/g, '').replace(/\[(\w+)\]/g, '(?<$1>[^/]+)');
    const match = new RegExp(`^/api${pattern}$`).exec(url.pathname);
    if (!match) continue;
    const text = typeof body === 'object' ? JSON.stringify(body) : (body as string | undefined);
    const request = new Request(url, { method, headers: { host: SITE.host, ...headers }, body: text });
    return (await load())[method](request, { params: Promise.resolve(match.groups) }) as Promise<Response>;
  }
  throw new Error(`There is no route ${path}.`);
}

/** Keeps the audit lines out of the test's output, and returns them. */
export function captureAudit() {
  const lines: Record<string, unknown>[] = [];
  const spy = vi
    .spyOn(process.stdout, 'write')
    .mockImplementation((line) => lines.push(JSON.parse(String(line))) > 0);
  onTestFinished(() => spy.mockRestore());
  return lines;
}

/** A team server on an in-memory cluster, with a function in place of RBAC. Anyone may write. */
export async function teamServer(cluster: Cluster, rbac: Rbac) {
  let skippedMs = 0;
  const clock = { ...realClock, now: () => Date.now() + skippedMs };
  const guarded = overriding(cluster, {
    permits: async (person, permission) => rbac(person, permission),
    list: () => Promise.reject(new ApiError(403, 'Forbidden', 'rolebindings is forbidden')),
  });
  const source = await WatchedSource.open(guarded, clock);
  await source.synced;
  const sessions = new Sessions(SECRET, SITE, await folderSignOuts(scratchFolder()));
  const access = new Access({ address: { host: '127.0.0.1', port: 1 }, token: 'token', sessions });
  const app = installTestApp(new Sources(openSource('live', 'live', source)), { access });

  async function as(user: string, expiresAt = Date.now() + 600_000) {
    const cookie = (await sessions.begin({ person: { user, groups: [] }, expiresAt })).split(';')[0]!;
    const send = (path: string, body?: unknown) =>
      call(body === undefined ? 'GET' : 'POST', path, { cookie }, body);
    return {
      headers: { cookie },
      send,
      ask: async (path: string, body?: unknown) => (await send(path, body)).json(),
    };
  }
  return { app, source, as, expireRights: () => void (skippedMs += RIGHTS_KEPT_MS) };
}

/** Collects a stream's events as they come. */
export function listenTo(response: Response) {
  const events: { event?: string; id?: number; data: ReturnType<typeof JSON.parse> }[] = [];
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  async function readAll() {
    for (let rest = '', next = await reader.read(); !next.done; next = await reader.read()) {
      const blocks = (rest + next.value).split('\n\n');
      rest = blocks.pop()!;
      for (const block of blocks) {
        const field = (name: string) => new RegExp(`^${name}: (.*)$`, 'm').exec(block)?.[1];
        if (field('data'))
          events.push({ event: field('event'), id: Number(field('id')), data: JSON.parse(field('data')!) });
      }
    }
    return events;
  }
  onTestFinished(() => reader.cancel());
  return { events, ended: readAll() };
}
