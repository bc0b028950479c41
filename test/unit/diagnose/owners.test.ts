import { describe, expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import {
  brief,
  composite,
  core,
  crdOf,
  deleted,
  failing,
  inCluster,
  inDump,
  inForeground,
  liveGraph,
  managed,
  NOW,
  object,
  ownedBy,
  remedyIdsOf,
  saying,
  widget,
  withMeta,
} from './objects';

describe('owner-gone', () => {
  const owner = object('acme.io/v1', 'App', 'shop/web');
  const leftovers = ['a', 'b'].map((name) => ownedBy(owner, core('ConfigMap', `shop/${name}`)));

  it("gathers one owner's leftovers, and is certain only if another has taken its name", () => {
    expect(brief(inCluster(leftovers))).toEqual(['owner-gone ConfigMap/a?']);
    expect(brief(inCluster([...leftovers, withMeta(owner, { uid: 'new' })]))).toEqual([
      'owner-gone ConfigMap/a',
    ]);
  });

  it('finds an XR whose claim is gone', () => {
    const claimRef = { apiVersion: 'example.org/v1', kind: 'Stack', name: 'web', namespace: 'shop' };
    expect(brief(inCluster([{ ...composite('web-x1'), spec: { claimRef } }]))).toEqual([
      'owner-gone XStack/web-x1?',
    ]);
  });

  it('does not blame the garbage collector for an owner in the wrong scope', () => {
    const namesake = withMeta(owner, { name: 'other', uid: 'other' });
    const [finding] = inCluster([namesake, ownedBy(owner, object('acme.io/v1', 'Volume', 'data'))]);
    expect(String(finding?.summary)).toContain('the garbage collector will never delete it');
    expect(remedyIdsOf(finding)).not.toContain('check-collector');
    expect(remedyIdsOf(inCluster([namesake, ...leftovers])[0])).toContain('check-collector');
  });

  it('needs every owner gone', () => {
    const other = object('acme.io/v1', 'App', 'shop/other');
    expect(inCluster([ownedBy(other, leftovers[0]!, false), other])).toEqual([]);
  });

  it('does not take an owner for gone because a dump lacks its kind, or its namespace', () => {
    expect(inDump(leftovers)).toEqual([]);
    expect(inDump([...leftovers, object('acme.io/v1', 'App', 'elsewhere/x')])).toEqual([]);
    expect(brief(inDump([...leftovers, object('acme.io/v1', 'App', 'shop/x')]))).toEqual([
      'owner-gone ConfigMap/a?',
    ]);
  });

  it('counts an owner whose kind could not be listed as alive', () => {
    const graph = liveGraph([...leftovers, withMeta(owner, { name: 'x', uid: 'x' })]);
    graph.catalog.set(graph.catalog.kindOf(owner)!, 'unread', 'forbidden');
    expect(diagnose(graph, { now: NOW })).toEqual([]);
  });
});

describe('ownership-conflict', () => {
  const disk = managed('Disk', 'data');
  const xr = composite('app', [disk]);
  const complaining = (owner: typeof xr, message: string) =>
    saying(owner, 'Synced', 'False', 'ReconcileError', message);
  const leftover = ownedBy(withMeta(xr, { uid: 'earlier' }), disk);

  it('is found from the UIDs alone, from either end, and is not also an owner-gone', () => {
    expect(inCluster([xr, leftover])).toMatchObject([
      { code: 'ownership-conflict', subject: { name: 'app' }, cause: { name: 'data' } },
    ]);
    expect(brief(inCluster([xr, leftover], leftover))).toEqual(['ownership-conflict Disk/data?']);
  });

  it('also gives the cause that holds the leftover', () => {
    const findings = inCluster([xr, failing(leftover, 'delete failed: locked')], xr);
    expect(brief(findings).sort()).toEqual(['external-refused Disk/data', 'ownership-conflict Disk/data?']);
  });

  it('does not offer to delete what another live owner has', () => {
    const rival = composite('rival', [disk]);
    const [finding] = inCluster([
      complaining(xr, 'existing object is not controlled by UID "x"'),
      rival,
      ownedBy(rival, disk),
    ]);
    expect(remedyIdsOf(finding)).toEqual(['rename']);
  });

  it('finds a CRD that a new package revision cannot take over', () => {
    const revision = (name: string) => object('pkg.crossplane.io/v1', 'ProviderRevision', name);
    const crd = ownedBy(revision('old'), crdOf(disk));
    const message = `cannot establish control of object: ${crd.metadata.name} is already controlled by ProviderRevision old (UID x)`;
    expect(brief(inCluster([complaining(revision('new'), message), crd]))).toEqual([
      `ownership-conflict CustomResourceDefinition/${crd.metadata.name}`,
    ]);
  });
});

describe('a large graph', () => {
  it('is followed to the end of a chain of 20,000 owners', () => {
    const chain = [inForeground(core('ConfigMap', 'shop/0'))];
    for (let index = 1; index < 20_000; index += 1)
      chain.push(ownedBy(chain.at(-1)!, inForeground(core('ConfigMap', `shop/${index}`))));
    const findings = inCluster([...chain, ownedBy(chain.at(-1)!, deleted(widget('shop/w')))]);
    expect(brief(findings)).toEqual(['finalizer-pending Widget/w?']);
    expect(findings[0]!.affected).toHaveLength(20_001);
  });
});
