import { describe, expect, it } from 'vitest';
import { ANNOTATION, FINALIZER } from '../../support/marks';
import {
  ago,
  annotated,
  brief,
  chainOf,
  composite,
  deleted,
  failing,
  held,
  inCluster,
  inDump,
  inForeground,
  managed,
  MINUTE,
  namespace,
  object,
  ownedBy,
  pointerTo,
  progressing,
  refused,
  remedyIdsOf,
  usage,
  withMeta,
} from './objects';

const network = managed('Network', 'net');
const vm = managed('Instance', 'vm');
const guard = usage('vm-uses-net', network, vm);

describe('in-use', () => {
  it('finds a refused object, which has no deletionTimestamp', () => {
    const findings = inCluster([refused(network), vm, guard]);
    expect(brief(findings)).toEqual(['in-use Instance/vm']);
    expect(chainOf(findings[0])).toEqual(['net', 'vm-uses-net', 'vm']);
  });

  it('says nothing of a Usage that nobody has run into', () => {
    expect(inCluster([network, vm, guard])).toEqual([]);
  });

  it('says what would block a named target, unless the user is named too', () => {
    expect(brief(inCluster([network, vm, guard], network))).toEqual(['in-use Instance/vm']);
    expect(inCluster([network, vm, guard], network, vm)).toEqual([]);
  });

  it('gives a stuck user its own cause, and a user that is going none', () => {
    const stuck = failing(vm, 'delete failed: deletion protection is on');
    const findings = inCluster([refused(network), stuck, guard]);
    expect(brief(findings)).toEqual(['external-refused Instance/vm']);
    expect(findings[0]!.subject.name).toBe('net');
    expect(inCluster([refused(network), progressing(vm), guard])).toEqual([]);
  });

  it('follows a live user up to the stuck parent that it will go after', () => {
    const parent = deleted(annotated(composite('app'), { [ANNOTATION.paused]: 'true' }));
    const findings = inCluster([refused(network), ownedBy(parent, vm), guard, parent]);
    expect(brief(findings)).toEqual(['paused XStack/app']);
    expect(chainOf(findings[0])).toEqual(['net', 'vm-uses-net', 'vm', 'app']);
  });

  it("offers a teardown from the user's root, since a parent would make it again", () => {
    const parent = composite('app');
    const [finding] = inCluster([refused(network), ownedBy(parent, vm), guard, parent]);
    expect(finding!.remedies[0]).toMatchObject({
      action: { type: 'teardown' },
      objects: [{ name: 'app' }, { name: 'net' }],
    });
  });

  it('makes one finding of all that one user blocks', () => {
    const disk = managed('Disk', 'data');
    const findings = inCluster([refused(network), refused(disk), vm, guard, usage('vm-uses-data', disk, vm)]);
    expect(brief(findings)).toEqual(['in-use Instance/vm']);
    expect(findings[0]!.affected.map(({ name }) => name)).toEqual(expect.arrayContaining(['net', 'data']));
  });

  it('works for namespaced Usages', () => {
    const [of, by] = [managed('Network', 'shop/net'), managed('Instance', 'shop/vm')];
    expect(brief(inCluster([refused(of), by, usage('shop/guard', of, by)]))).toEqual(['in-use Instance/vm']);
  });

  it('is only likely where a dump lacks the user, or the Usages', () => {
    expect(brief(inDump([refused(network), guard]))).toEqual(['in-use Instance/vm?']);
    const [finding] = inDump([refused(network)]);
    expect(finding).toMatchObject({ code: 'in-use', certainty: 'likely' });
    expect(finding!.remedies[0]!.commands).toContain('kubectl get clusterusages.protection.crossplane.io -A');
  });
});

describe('protected', () => {
  const protection = usage('keep', network);

  it('quotes the reason, and asks for the name before lifting it', () => {
    const [finding] = inCluster([refused(network), protection]);
    expect(finding).toMatchObject({
      code: 'protected',
      cause: { name: 'keep' },
      message: 'Holds the ledger',
    });
    expect(finding!.remedies[0]!.confirmation).toBe('keep');
  });

  it('warns that lifting it replays the delete', () => {
    const [finding] = inCluster([
      refused(network),
      usage('keep', network, undefined, { replayDeletion: true }),
    ]);
    expect(finding!.remedies[0]!.consequence).toContain('Network/net will be deleted');
  });

  it('offers no button for a Usage that a live XR would make again', () => {
    const parent = composite('app');
    const [finding] = inCluster([refused(network), ownedBy(parent, protection), parent]);
    expect(finding!.remedies.map(({ action }) => action)).toEqual([undefined]);
  });

  it('is found from a terminating namespace', () => {
    const bucket = managed('Bucket', 'shop/ledger');
    const findings = inCluster([
      deleted(namespace('shop')),
      bucket,
      usage('system/keep', bucket, undefined, {
        of: { ...pointerTo(bucket), resourceRef: { name: 'ledger', namespace: 'shop' } },
      }),
    ]);
    expect(brief(findings)).toEqual(['protected Usage/keep']);
    expect(chainOf(findings[0])).toEqual(['shop', 'ledger', 'keep']);
  });
});

describe('stale-usage', () => {
  it('finds a Usage whose user is gone', () => {
    expect(brief(inCluster([refused(network), guard]))).toEqual(['stale-usage ClusterUsage/vm-uses-net']);
  });

  it('finds one that is being deleted and is held for a live user', () => {
    const findings = inCluster([refused(network), vm, deleted(guard)]);
    expect(brief(findings)).toEqual(['stale-usage ClusterUsage/vm-uses-net']);
    expect(remedyIdsOf(findings[0])).toEqual(['teardown', 'remove-finalizer']);
  });

  it('takes other objects of the kind in a dump as a hint that the user is gone', () => {
    expect(brief(inDump([refused(network), guard, managed('Instance', 'other')]))).toEqual([
      'stale-usage ClusterUsage/vm-uses-net?',
    ]);
  });

  it('leaves Crossplane its half minute to release a Usage', () => {
    expect(inCluster([refused(network), deleted(guard, 20)])).toEqual([]);
  });
});

describe('usage-ineffective', () => {
  const bySelector = {
    apiVersion: network.apiVersion,
    kind: 'Network',
    resourceSelector: { matchLabels: { a: 'b' } },
  };

  it.each([
    ['an unresolved `of`', usage('u', network, vm, { of: bySelector }), 'ClusterUsage/u'],
    ['an unresolved `by`', usage('u', vm, vm, { by: bySelector }), 'ClusterUsage/u'],
    ['a namespaced Usage of a cluster-scoped object', usage('shop/u', network), 'Usage/u?'],
    ['a ClusterUsage of a namespaced kind', usage('u', managed('Bucket', 'shop/b')), 'ClusterUsage/u?'],
  ])('finds %s', (_, flawed, cause) => {
    expect(brief(inCluster([network, vm, managed('Bucket', 'shop/b'), flawed]))).toEqual([
      `usage-ineffective ${cause}`,
    ]);
  });

  it('gives a new selector time to match', () => {
    const fresh = withMeta(usage('u', network, vm, { of: bySelector }), { creationTimestamp: ago(MINUTE) });
    expect(inCluster([network, vm, fresh])).toEqual([]);
  });
});

describe('deadlock', () => {
  it('finds Usages in a circle, though only one delete was tried', () => {
    const findings = inCluster([refused(network), vm, guard, usage('net-uses-vm', vm, network)]);
    expect(brief(findings)).toEqual(['deadlock ClusterUsage/net-uses-vm']);
    expect(chainOf(findings[0])).toEqual(['net', 'vm-uses-net', 'vm', 'net-uses-vm', 'net']);
  });

  it('finds a user that is composed beneath what it uses', () => {
    const parent = composite('platform');
    const findings = inCluster([refused(parent), ownedBy(parent, vm), usage('u', parent, vm)]);
    expect(brief(findings)).toEqual(['deadlock ClusterUsage/u']);
  });

  it("finds a Usage that is held for its parent's parent", () => {
    const top = inForeground(composite('top'));
    const middle = ownedBy(top, inForeground(composite('middle')));
    const findings = inCluster([top, middle, network, ownedBy(middle, deleted(usage('u', network, top)))]);
    expect(brief(findings)).toEqual(['deadlock ClusterUsage/u']);
    expect(remedyIdsOf(findings[0])).toEqual(['delete-in-background', 'remove-finalizer']);
  });

  it('finds Objects that refer to each other', () => {
    const [a, b] = ['a', 'b'].map((name) => managed('Object', name, {}, 'kubernetes.crossplane.io'));
    const heldFor = (one = a!, other = b!) =>
      deleted(held(one, FINALIZER.referredByPrefix + other.metadata.uid));
    expect(brief(inCluster([heldFor(a, b), heldFor(b, a)]))).toEqual(['deadlock Object/a']);
  });

  it('does not take a resource and its own ProviderConfigUsage for a circle', () => {
    const owner = held(progressing(vm), FINALIZER.foreground);
    const record = held(
      object('gcp.upbound.io/v1beta1', 'ProviderConfigUsage', 'record'),
      FINALIZER.configUsage,
    );
    expect(inCluster([owner, ownedBy(owner, deleted(record))])).toEqual([]);
  });
});

describe('delete-not-retried', () => {
  const parent = composite('platform');

  it.each([
    ['is gone', []],
    ['is waiting for it', [inForeground(parent)]],
  ])('finds a refused object whose owner %s', (_, others) => {
    const findings = inCluster([ownedBy(parent, refused(network)), ...others]);
    expect(brief(findings)).toEqual(['delete-not-retried Network/net']);
    expect(findings[0]!.remedies[0]!.consequence).toContain('destroys Network "cloud-net"');
  });

  it('makes nothing of an old attempt alone', () => {
    expect(inCluster([refused(network)])).toEqual([]);
    expect(inCluster([ownedBy(parent, refused(network)), parent])).toEqual([]);
  });

  it('deletes an XR again in the foreground', () => {
    const [finding] = inCluster([ownedBy(parent, refused(composite('inner')))]);
    expect(finding!.remedies[0]!.action).toEqual({ type: 'delete', propagation: 'Foreground' });
  });
});
