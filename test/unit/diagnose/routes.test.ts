import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { POST as postDump } from '@/app/api/v1/dumps/route';
import { GET as getFindings } from '@/app/api/v1/findings/route';
import { POST as postRemedy } from '@/app/api/v1/remedies/route';
import type { Finding } from '@/lib/diagnose/finding';
import type { App } from '@/lib/server/app';
import { MOST_UPLOADS } from '@/lib/server/uploads/uploads';
import { openSandbox } from '@/lib/server/open-sandbox';
import { Sources } from '@/lib/server/sources';
import { installTestApp } from '../../support/app';

let app: App;
beforeEach(async () => {
  app = installTestApp(new Sources(await openSandbox()));
});
afterEach(() => app.sources.close());

async function call(route: typeof getFindings, query = '', body?: string | object, token = 'token') {
  const request = new Request(`http://127.0.0.1:1/?${query}`, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { host: '127.0.0.1:1', authorization: `Bearer ${token}` },
    body: typeof body === 'object' ? JSON.stringify(body) : body,
  });
  const response = await route(request, { params: Promise.resolve({}) });
  return { status: response.status, body: await response.json() };
}

const findings = async (query = ''): Promise<Finding[]> => (await call(getFindings, query)).body.findings;

/** The request that the button for a remedy sends. */
async function approvalOf(code: string, type: string, query = '') {
  const finding = (await findings(query)).find((one) => one.code === code)!;
  const { id, objects, confirmation } = finding.remedies.find((remedy) => remedy.type === type)!;
  return { findingId: finding.id, remedyId: id, uids: objects.map(({ uid }) => uid!), confirmation, objects };
}

describe('the routes', () => {
  it('need the token', async () => {
    expect((await call(getFindings, '', undefined, 'wrong')).status).toBe(401);
    expect((await call(postRemedy, '', {}, 'wrong')).status).toBe(401);
    expect((await call(postDump, '', 'x', 'wrong')).status).toBe(401);
  });

  it('give the findings of the objects asked about, and none for one that has gone', async () => {
    const paused = (await findings()).find(({ code }) => code === 'paused')!;
    expect(await findings(`uid=${paused.subject.uid}&uid=gone`)).toMatchObject([
      { id: paused.id, chain: paused.chain },
    ]);
    expect(await findings('uid=gone')).toEqual([]);
  });
});

describe('applying a remedy', () => {
  it('frees the object, after which the remedy no longer applies', async () => {
    const approval = await approvalOf('paused', 'repair');
    expect((await call(postRemedy, '', approval)).body.outcomes).toMatchObject([{ status: 'applied' }]);
    await vi.waitFor(
      () => expect(app.sources.get().source.graph.get(approval.uids[0]!)).toBeUndefined(),
      30_000,
    );
    expect((await call(postRemedy, '', approval)).status).toBe(409);
  });

  it('changes nothing without the typed confirmation, or on a read-only server', async () => {
    const approval = await approvalOf('external-refused', 'orphan');
    expect((await call(postRemedy, '', { ...approval, confirmation: undefined })).status).toBe(400);
    expect((await call(postRemedy, '', { ...approval, confirmation: 'yes' })).status).toBe(400);
    app.readOnly = true;
    expect((await call(postRemedy, '', approval)).status).toBe(403);
    const bucket = await app.sources.get().source.cluster!.get(approval.objects[0]!);
    expect(bucket).toMatchObject({ spec: { managementPolicies: ['*'] } });
  });

  it('touches only objects that were shown and that the remedy covers', async () => {
    const { objects, uids, ...approval } = await approvalOf('namespace-refuses-write', 'remove-finalizer');
    const stranger = await approvalOf('external-refused', 'remove-finalizer');
    const { body } = await call(postRemedy, '', { ...approval, uids: [uids[0], ...stranger.uids] });
    expect(body.outcomes).toEqual([{ ref: objects[0], status: 'applied' }]);
    const { cluster } = app.sources.get().source;
    const left = await Promise.all([...objects, ...stranger.objects].map((ref) => cluster!.get(ref)));
    expect(left.map(Boolean)).toEqual([false, true, true]);
  });

  it('sends a teardown to be planned instead', async () => {
    const { status, body } = await call(postRemedy, '', await approvalOf('in-use', 'repair'));
    expect([status, body.error.message]).toEqual([400, 'That remedy is a teardown.']);
  });
});

describe('an uploaded dump', () => {
  const dump = readFileSync('test/fixtures/cases/paused-claim.yaml', 'utf8');

  it('becomes a source with findings, which cannot be changed', async () => {
    const source = `source=${(await call(postDump, 'name=a.yaml', dump)).body.id}`;
    const { status, body } = await call(postRemedy, source, await approvalOf('paused', 'repair', source));
    expect([status, body.error.code]).toEqual([403, 'read-only']);
  });

  it('is refused by name and line if it is bad', async () => {
    const { status, body } = await call(postDump, 'name=a.yaml', 'kind: Pod\n');
    expect([status, body.error.message]).toEqual([400, expect.stringContaining('a.yaml, line 1')]);
  });

  it('closes the oldest once there are too many', async () => {
    const oldest = app.sources.get((await call(postDump, '', dump)).body.id);
    for (let count = 1; count < MOST_UPLOADS; count += 1) await call(postDump, '', dump);
    expect(oldest.closed.aborted).toBe(false);
    await call(postDump, '', dump);
    expect(oldest.closed.aborted).toBe(true);
    expect(() => app.sources.get(oldest.id)).toThrow('This file is no longer open');
  });

  it('says, where there are replicas, that another may have the file', () => {
    const sources = new Sources(app.sources.get(), { replicas: {} as never });
    const hinting = (hint: string) => expect.objectContaining({ hint: expect.stringContaining(hint) });
    expect(() => sources.get('upload-1')).toThrow(hinting('session affinity'));
    expect(() => app.sources.get('upload-1')).toThrow(hinting('Open it again'));
  });
});
