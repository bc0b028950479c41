import { describe, expect, it } from 'vitest';
import { formatNotes } from '@/lib/cli/text/plan';
import { ApiError } from '@/lib/cluster/api-error';
import type { Cluster } from '@/lib/cluster/cluster';
import type { KubeObject } from '@/lib/model/kube-object';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { nameRefOf } from '@/lib/sandbox/objects';
import { claim, manifest, namespace, secret } from '@/lib/sandbox/platforms/builders';
import { CLAIMS } from '@/lib/sandbox/platforms/catalog';
import { databaseNamespace, nestedPlatform, separateRoots } from '@/lib/sandbox/platforms/topologies';
import { CONFIG, configReading, resource, usage, xr, xrNamed } from '../../support/manifests';
import { inMemory, overriding } from '../../support/memory';
import { namesIn } from '../../support/order';

async function cluster(objects: KubeObject[], forbiddenKind?: string) {
  const world = await inMemory([CONFIG, ...objects]);
  const through = (real: Cluster) =>
    overriding(real, {
      follow(kind, observer, options) {
        if (kind.kind !== forbiddenKind) real.follow(kind, observer, options);
        else
          queueMicrotask(() => observer.fail(new ApiError(403, 'Forbidden', `${kind.plural} is forbidden`)));
      },
    });
  return { ...world, ...(await world.startProcess({ through })) };
}

describe('blockers', () => {
  it('offers the root when a composed resource is picked alone', async () => {
    const part = resource('part');
    const { plan } = await cluster([claim(CLAIMS.app, { name: 'claim' }, xr('root', part))]);
    expect((await plan([part])).blockers).toMatchObject([
      {
        code: 'live-parent',
        message: 'Subnet/part belongs to XApp/root, which would make it again.',
        include: { name: 'claim' },
      },
    ]);
  });

  it('includes users by Usage, and their users, but never those of a config', async () => {
    const [base, middle, top] = [resource('base'), resource('middle'), resource('top')];
    const guards = [usage('u1', { of: base, by: middle }), usage('u2', { of: middle, by: top })];
    const { plan } = await cluster([base, middle, xr('owner', top), ...guards, resource('bystander')]);
    expect(namesIn(await plan([base]))).toEqual(['base']);
    expect(namesIn(await plan([base], { includeUsers: true }))).toEqual([
      'base',
      'middle',
      'owner',
      'top',
      'u1',
      'u2',
    ]);
    const withConfig = await plan([base, CONFIG], { includeUsers: true });
    expect(withConfig.blockers).toMatchObject([{ code: 'outside-user', cause: { name: 'bystander' } }]);
  });

  it('offers --include-users only for a user that it would include', async () => {
    const [base, user] = [resource('base'), resource('user')];
    const { plan } = await cluster([base, user, usage('u', { of: base, by: user }), resource('bystander')]);
    const { blockers } = await plan([base, CONFIG]);
    const offers = blockers.map((one) => [
      one.cause?.name,
      formatNotes('', [one]).includes('--include-users'),
    ]);
    expect(Object.fromEntries(offers)).toEqual({ user: true, bystander: false });
  });

  it('is blocked by an outside reader of a Secret, and only warned of an inferred reference', async () => {
    const credentials = { name: 'credentials', namespace: 'default' };
    const writer = resource('writer', { writesSecret: credentials });
    const { plan } = await cluster([
      writer,
      configReading('reader', credentials),
      resource('referrer', { refs: { peerRef: writer } }),
    ]);
    expect(await plan([writer])).toMatchObject({
      blockers: [{ code: 'outside-user', cause: { name: 'reader' } }],
      warnings: [{ code: 'outside-reference', cause: { name: 'referrer' } }],
    });
  });

  it('removes a standalone protection only as an act of its own, and warns of what is lost', async () => {
    const database = resource('database');
    const keep = usage('keep', { of: database, reason: 'Production data' });
    const { plan } = await cluster([database, keep]);
    const blockers = [
      { code: 'protected', message: 'Subnet/database is protected by Usage/keep: "Production data"' },
    ];
    expect(await plan([database], { includeUsers: true })).toMatchObject({ blockers });
    expect(await plan([database, keep])).toMatchObject({ blockers });
    expect(await plan([keep])).toMatchObject({ blockers: [], warnings: [{ code: 'protection-lost' }] });
  });

  it('collects a composed protection with its XR, unless it guards that XR', async () => {
    const part = resource('part');
    const open = xr('open', part, usage('of-part', { of: part, reason: 'Careful' }));
    const guarded = xr('guarded', usage('of-root', { of: xrNamed('guarded'), reason: 'Careful' }));
    const { plan } = await cluster([open, guarded]);
    expect((await plan([open])).blockers).toEqual([]);
    expect((await plan([guarded])).blockers).toMatchObject([{ code: 'protected' }]);
  });

  it.for([
    { metadata: { annotations: { 'crossplane.io/paused': 'true' } } },
    { spec: { managementPolicies: [] } },
  ])("does not lift someone else's pause: %j", async (pause) => {
    const part = resource('part');
    const root = xr('root', part);
    const { plan, patch, start } = await cluster([root]);
    await patch(part, pause);
    const planned = await plan([root]);
    expect(planned.blockers).toMatchObject([{ code: 'paused', subject: { name: 'part' } }]);
    await expect(start(planned.id)).rejects.toMatchObject({ code: 'blocked' });
  });

  it('names a cycle of Usages once', async () => {
    const [a, b] = [resource('a'), resource('b')];
    const { plan } = await cluster([a, b, usage('ab', { by: a, of: b }), usage('ba', { by: b, of: a })]);
    expect((await plan([a, b])).blockers).toMatchObject([
      { code: 'cycle', message: expect.stringContaining('Subnet/b → Subnet/a → Usage/ab → Subnet/b') },
    ]);
  });
});

describe('unread is not empty', () => {
  it('keeps the order with no right to list Secrets, and names the gap', async () => {
    const { objects, root } = nestedPlatform({ prefix: 'p', withUsage: false });
    const planned = await (await cluster(objects, 'Secret')).plan([root]);
    expect(planned).toRemoveInOrder('p-prometheus', 'p-helm', 'p-auth', 'p-cluster');
    expect(planned).toMatchObject({
      blockers: [],
      warnings: [{ code: 'unread', message: expect.stringMatching(/^Teardown could not list secrets\./) }],
    });
  });

  it('is blocked where cloud resources would be destroyed unseen', async () => {
    const nested = nestedPlatform({ prefix: 'p' });
    expect((await (await cluster(nested.objects, 'VPC')).plan([nested.root])).blockers).toMatchObject([
      { code: 'unread' },
    ]);
    const team = databaseNamespace({ prefix: 'team' });
    expect((await (await cluster(team.objects, 'Schema')).plan([team.namespace])).blockers).toContainEqual(
      expect.objectContaining({ code: 'unread' }),
    );
  });

  it('is blocked where an object is in use and Usages cannot be read', async () => {
    const { objects, eks, addon } = separateRoots({ prefix: 'p' });
    expect((await (await cluster(objects, 'Usage')).plan([eks, addon])).blockers).toContainEqual(
      expect.objectContaining({ code: 'unread' }),
    );
  });

  it('counts an unread owner as alive', async () => {
    const part = resource('part');
    expect((await (await cluster([xr('root', part)], 'XApp')).plan([part])).blockers).toMatchObject([
      { code: 'live-parent' },
    ]);
  });

  it('does not call a target of an unread kind gone', async () => {
    const hidden = secret({ name: 'hidden' });
    await expect((await cluster([hidden], 'Secret')).plan([hidden])).rejects.toMatchObject({
      code: 'forbidden',
    });
  });
});

describe('an absent target', () => {
  it('is done with a warning, which points at a namesake in another namespace', async () => {
    const { plan } = await cluster([
      namespace('team'),
      manifest(BUILT_IN.configMap, { name: 'settings', namespace: 'team' }),
    ]);
    expect(await plan([manifest(BUILT_IN.configMap, { name: 'settings' })])).toMatchObject({
      removes: [],
      warnings: [{ code: 'absent', hint: expect.stringContaining('team') }],
    });
  });

  it('is an error if its kind is unknown', async () => {
    const unknown = { apiVersion: 'example.org/v1', kind: 'Gizmo', metadata: { name: 'one' } };
    await expect((await cluster([])).plan([unknown])).rejects.toMatchObject({ code: 'unknown-kind' });
  });

  it.for(['claim', 'root'])('stands for the leftovers of its nested XRs: %s', async (name) => {
    const root = xr('root', xr('nested', resource('slow', { deletionMs: 60_000 })));
    const top = claim(CLAIMS.app, { name: 'claim' }, root);
    const { plan, tryDelete, clock } = await cluster([top, xr('other', resource('unrelated'))]);
    await tryDelete(top);
    await clock.advance(5000);
    expect(namesIn(await plan([name === 'claim' ? top : root]))).toEqual(['slow']);
  });

  it('is not needed to find what a claim or its namespace has lost', async () => {
    const team = namespace('team');
    const root = xr('root', xr('nested', resource('slow', { deletionMs: 60_000 })));
    const top = claim(CLAIMS.app, { name: 'claim', namespace: 'team' }, root);
    const { plan, tryDelete, patch, clock } = await cluster([team, top]);
    await patch(top, {
      metadata: { finalizers: ['finalizer.apiextensions.crossplane.io', 'example.org/hold'] },
    });
    await tryDelete(top);
    await clock.advance(5000);
    expect(namesIn(await plan([top]))).toEqual(['claim', 'slow']);
    await patch(top, { metadata: { finalizers: null } });
    expect(await plan([team])).toRemoveInOrder('slow', 'team');
  });

  it('leaves alone another object of the same name when a UID is given', async () => {
    const target = resource('target');
    const { teardowns, wait } = await cluster([target]);
    expect((await wait(teardowns.plan([{ ...nameRefOf(target), uid: 'an-earlier-life' }]))).removes).toEqual(
      [],
    );
  });
});
