import { describe, expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import { FINALIZER } from '../../support/marks';
import {
  brief,
  chainOf,
  composite,
  config,
  core,
  deleted,
  failing,
  held,
  inCluster,
  inDump,
  liveGraph,
  managed,
  MINUTE,
  namespace,
  NOW,
  object,
  ownedBy,
  progressing,
  saying,
  widget,
} from './objects';

const shop = deleted(namespace('shop'));

describe('held-by-dependent', () => {
  const claim = held(
    core('PersistentVolumeClaim', 'shop/data', { spec: { volumeName: 'pv' } }),
    FINALIZER.volumeClaim,
  );
  const volumes = [{ persistentVolumeClaim: { claimName: 'data' } }];
  const pod = (phase: string, nodeName?: string) =>
    core('Pod', 'shop/web', { spec: { volumes, nodeName }, status: { phase } });

  it('follows a volume through its claim to a Pod', () => {
    const volume = deleted(held(core('PersistentVolume', 'pv'), FINALIZER.volume));
    const findings = inCluster([volume, deleted(claim), pod('Failed', 'n1')]);
    expect(brief(findings)).toEqual(['held-by-dependent Pod/web']);
    expect(chainOf(findings[0])).toEqual(['pv', 'data', 'web']);
    expect(findings[0]!.remedies[0]!.action?.type).toBe('delete');
  });

  it('tears a running Pod down from its top owner, and ignores one with no node', () => {
    const set = object('apps/v1', 'StatefulSet', 'shop/db');
    const [finding] = inCluster([deleted(claim), ownedBy(set, pod('Running', 'n1')), set]);
    expect(finding!.remedies[0]).toMatchObject({ action: { type: 'teardown' }, objects: [{ name: 'db' }] });
    expect(brief(inCluster([deleted(claim), pod('Pending')]))).toEqual([
      'finalizer-pending PersistentVolumeClaim/data?',
    ]);
  });

  it('finds the live user of a config, and the live referrer of an Object', () => {
    const disk = managed('Disk', 'd', { providerConfigRef: { name: 'prod' } });
    expect(brief(inCluster([deleted(config('prod')), disk]))).toEqual(['held-by-dependent Disk/d']);
    const referred = deleted(
      held(core('ConfigMap', 'shop/c'), FINALIZER.referredByPrefix + disk.metadata.uid),
    );
    expect(brief(inCluster([referred, disk]))).toEqual(['held-by-dependent Disk/d']);
  });

  it('finds an XR that its XRD has failed to delete', () => {
    const spec = { group: 'example.org', names: { kind: 'XStack', plural: 'xstacks' } };
    const xrd = held(
      object('apiextensions.crossplane.io/v2', 'CompositeResourceDefinition', 'xstacks.example.org', {
        spec,
      }),
      FINALIZER.xrdDefined,
    );
    expect(brief(inCluster([deleted(xrd), composite('shop/app')]))).toEqual([
      'held-by-dependent XStack/app?',
    ]);
    expect(inCluster([deleted(xrd, 3), composite('shop/app')])).toEqual([]);
  });
});

describe('finalizer-pending', () => {
  it('waits a minute before calling a quiet finalizer stuck, and less if asked about it', () => {
    const fresh = deleted(widget('shop/w'), 20);
    expect(inCluster([fresh])).toEqual([]);
    expect(brief(inCluster([fresh], fresh))).toEqual(['finalizer-pending Widget/w?']);
  });

  it('gives the cloud an hour', () => {
    expect(inCluster([progressing(managed('Cluster', 'c'), 40 * MINUTE)])).toEqual([]);
    expect(inDump([progressing(managed('Cluster', 'c'))])).toEqual([]);
    expect(inCluster([progressing(managed('Cluster', 'c'), 90 * MINUTE)])[0]!.summary).toContain(
      'over an hour',
    );
  });

  it('blames a second finalizer, for which a provider waits in silence', () => {
    const [finding] = inCluster([deleted(held(managed('Disk', 'd'), `${FINALIZER.referredByPrefix}gone`))]);
    expect(finding!.remedies.map(({ id }) => id)).toEqual([
      'investigate',
      `remove-finalizer:${FINALIZER.referredByPrefix}gone`,
    ]);
    expect(finding!.remedies[1]!.consequence).toContain('Nothing is lost');
  });

  it('names what to fetch when a dump has only the namespace', () => {
    const message =
      'Some resources are remaining: pods. has 2 resource instances, widgets.acme.io has 1 resource instances';
    const [finding] = inDump([
      saying(shop, 'NamespaceContentRemaining', 'True', 'SomeResourcesRemain', message),
    ]);
    expect(finding!.remedies[0]!.commands).toContain('kubectl get pods,widgets.acme.io -n shop -o yaml');
    expect(finding!.remedies[0]!.consequence).toContain('left out of the dump');
  });

  it('names the kinds that could not be read', () => {
    const graph = liveGraph([shop, widget('other/w')]);
    graph.catalog.set(graph.catalog.kindOf(widget('w'))!, 'unread', 'forbidden');
    expect(diagnose(graph, { now: NOW })[0]!.remedies[0]!.consequence).toContain(
      'widgets.acme.io, which could not be read',
    );
  });

  it("follows an operator's object to what it owns", () => {
    const parent = deleted(widget('shop/parent'));
    const findings = inCluster([
      parent,
      ownedBy(parent, failing(managed('Disk', 'shop/d'), 'delete failed: locked')),
    ]);
    expect(findings.map(chainOf)).toEqual([['parent', 'd']]);
  });
});
