import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { POST as postDump } from '@/app/api/v1/dumps/route';
import { POST as postPlan } from '@/app/api/v1/plans/route';
import { currentApp } from '@/lib/server/app';
import { Limits, MOST_SNAPSHOTS_A_MINUTE, RATE_WINDOW_SECONDS, TEAM_UPLOAD_MIB } from '@/lib/server/limits';
import { openSource } from '@/lib/server/open-source';
import { Sources } from '@/lib/server/sources';
import { dumpSource } from '@/lib/source/dump-source';
import { installTestApp } from '../../support/app';
import { call, captureAudit, SITE } from './support';

const TOKEN = { authorization: 'Bearer token' };

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date', 'setTimeout'] });
  installTestApp(new Sources(openSource('dump', 'dump', dumpSource([], 'empty'))), { limits: new Limits(3) });
});
afterEach(() => vi.useRealTimers());

async function statusesOf(times: number, headers: Record<string, string>, method = 'GET') {
  const statuses = [];
  for (let sent = 0; sent < times; sent += 1) statuses.push((await call(method, '/runs', headers)).status);
  return statuses;
}

describe('a request past the rate limit', () => {
  it('is refused with the limit and when to try again', async () => {
    expect(await statusesOf(3, TOKEN)).toEqual([200, 200, 200]);
    const refusal = await call('GET', '/runs', TOKEN);
    expect([refusal.status, refusal.headers.get('retry-after'), (await refusal.json()).error]).toEqual([
      429,
      '10',
      {
        code: 'too-many-requests',
        message: 'This is over the limit of 3 requests in 10 seconds.',
        hint: 'Try again in 10 seconds.',
      },
    ]);
    vi.advanceTimersByTime(RATE_WINDOW_SECONDS * 1000);
    expect(await statusesOf(1, TOKEN)).toEqual([200]);
  });

  it('from a stranger or another site spends nothing of a viewer’s, and floods no audit log', async () => {
    const audit = captureAudit();
    expect(await statusesOf(5, {}, 'POST')).toEqual([401, 401, 401, 429, 429]);
    expect(await statusesOf(3, { ...TOKEN, 'sec-fetch-site': 'cross-site' })).toEqual([429, 429, 429]);
    expect(await statusesOf(1, { 'x-forwarded-for': '127.0.0.2' })).toEqual([401]);
    expect(await statusesOf(3, TOKEN)).toEqual([200, 200, 200]);
    expect(audit).toMatchObject(Array(3).fill({ user: null, action: 'run.start', outcome: 'refused' }));
  });
});

describe('storing snapshots', () => {
  it('has a lower limit, for each person', async () => {
    const limits = new Limits(1);
    const take = (user: string) => limits.admitSnapshot({ user, groups: [] });
    for (let taken = 0; taken < MOST_SNAPSHOTS_A_MINUTE; taken += 1) await take('ada');
    await expect(take('ada')).rejects.toThrow('over the limit of 10 snapshots in 60 seconds');
    await expect(take('bo')).resolves.toBeUndefined();
  });
});

describe('a body past the size limit', () => {
  it.for([
    [
      'says so, before any of it has come',
      { 'content-length': '2000000' },
      () => new Promise<void>(() => undefined),
    ],
    ['does not say so, and never ends', {}, (controller) => controller.enqueue(new Uint8Array(65_536))],
  ] as const)('is refused when it %s', async ([, headers, pull]) => {
    const init = { method: 'POST', duplex: 'half', body: new ReadableStream({ pull }) };
    const request = new Request(SITE, { ...init, headers: { host: SITE.host, ...TOKEN, ...headers } });
    const refusal = await postPlan(request, { params: Promise.resolve({}) });
    expect([refusal.status, (await refusal.json()).error.message]).toEqual([
      413,
      'The request body is over the limit of 1048576 bytes.',
    ]);
  });
});

describe('uploads within the limit of a team server', () => {
  async function upload(body: string | ReadableStream) {
    currentApp().limits = new Limits(100, TEAM_UPLOAD_MIB);
    const init = { method: 'POST', body, duplex: 'half', headers: { host: SITE.host, ...TOKEN } };
    const request = new Request(SITE, init);
    const answer = await postDump(request, { params: Promise.resolve({}) });
    return { status: answer.status, ...(await answer.json()) };
  }

  it('do not wait for a slow sender', async () => {
    const pod = '{"apiVersion":"v1","kind":"Pod","metadata":{"name":"web"}}';
    const { readable, writable } = new TransformStream();
    const [slow, sender] = [upload(readable), writable.getWriter()];
    await sender.write(Buffer.from(pod));
    expect(await upload(pod)).toMatchObject({ status: 200 });
    await sender.close();
    expect(await slow).toMatchObject({ status: 200 });
  });

  it('are refused if they would fill its memory, and the next is still read', async () => {
    const answers = await Promise.all([
      upload(`[${'{},'.repeat(6_000_000)}{}]`),
      upload('{"apiVersion":"v1","kind":"Pod"}'),
      upload('{"apiVersion":"v1","kind":"Pod","metadata":{"name":"web"}}'),
    ]);
    expect(answers).toMatchObject([
      { status: 413, error: { message: expect.stringContaining('than this server has memory for') } },
      { status: 400, error: { message: expect.stringContaining('line 1: this is not a Kubernetes object') } },
      { status: 200 },
    ]);
    expect(currentApp().sources.get(answers[2].id).source.graph.size).toBe(1);
  });
});

describe('an upload past the limit that a server was given', () => {
  const map = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'large' } };
  const dump = JSON.stringify({ ...map, data: { text: 'x'.repeat(2 ** 20) } });

  it.for([
    { form: 'as it is', body: dump },
    { form: 'packed', body: gzipSync(dump) },
  ])('is refused $form, with the way to open it', async ({ body }) => {
    function uploadWithin(mib: number) {
      currentApp().limits = new Limits(1, mib);
      const request = new Request(SITE, { method: 'POST', body, headers: { host: SITE.host, ...TOKEN } });
      return postDump(request, { params: Promise.resolve({}) });
    }
    expect((await uploadWithin(2)).status).toBe(200);
    const refusal = await uploadWithin(1);
    expect([refusal.status, (await refusal.json()).error]).toMatchObject([
      413,
      { message: expect.stringContaining('limit of 1 MiB'), hint: expect.stringContaining('--from') },
    ]);
  });
});
