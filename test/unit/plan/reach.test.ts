import { describe, expect, it } from 'vitest';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { nameRefOf } from '@/lib/sandbox/objects';
import { dumped, planAmong, under } from '../../support/dumped';
import { CONFIG, resource, xr } from '../../support/manifests';
import { inMemory } from '../../support/memory';

const TERMINATING = { deletionTimestamp: '2026-01-01T00:00:00Z' };
const store = (place: string, metadata = {}) => dumped('example.org/v1 Store', place, metadata);
const disk = (metadata = {}) => dumped('example.org/v1 Disk', 'disk', metadata);
const labelled = { labels: { 'crossplane.io/composite': 'prod' } };
const composite = (kind: string, name: string, metadata = {}, parts: KubeObject[] = []) =>
  dumped(
    `example.org/v1 ${kind}`,
    name,
    { ...labelled, ...metadata },
    { spec: { crossplane: { resourceRefs: parts.map(refOf) } } },
  );

describe('a dependent', () => {
  const owner = store('a');

  it.for<[string, KubeObject, boolean]>([
    ['goes too', store('b'), true],
    ['has the finalizer orphan', store('b', { finalizers: ['orphan'] }), false],
    ['is orphaning it', store('b', { ...TERMINATING, finalizers: ['orphan'] }), false],
    ['has a namespace, unlike it', dumped('v1 ConfigMap', 'shop/b'), false],
  ])('whose other owner %s', ([, other, goes]) => {
    const { names, warnings } = planAmong([owner, other, disk(under(owner, other))], [owner, other]);
    expect(names.includes('disk')).toBe(goes);
    expect(warnings.map(({ code }) => code)).toEqual(goes ? [] : ['left-behind']);
  });

  it('goes if its other owner is gone or waits for it, but not if that is of a kind which is not served', () => {
    const other = store('b', { ...TERMINATING, finalizers: ['foregroundDeletion'] });
    const dependent = disk(under(owner, other));
    expect(planAmong([owner, other, dependent], [owner]).names).toEqual(['a', 'disk']);
    expect(planAmong([owner, dependent], [owner]).names).toEqual(['a', 'disk']);
    expect(planAmong([owner, disk(under(owner, dumped('gone.org/v1 Thing', 'b')))], [owner]).names).toEqual([
      'a',
    ]);
  });

  it('stays if an XR lists it but no longer owns it', () => {
    const root = composite('XEKS', 'prod', {}, [disk()]);
    expect(planAmong([root, disk(labelled)], [root])).toMatchObject({
      names: ['prod'],
      warnings: [{ code: 'left-behind' }],
    });
  });

  it('outlives the run that deletes an owner with the finalizer orphan', async () => {
    const part = resource('part');
    const root = xr('root', part);
    const world = await inMemory([CONFIG, root]);
    await world.patch(root, {
      metadata: { finalizers: [...world.simulation.get(root)!.metadata.finalizers!, 'orphan'] },
    });
    const { tearDown } = await world.startProcess();
    expect((await tearDown([root])).status).toBe('done');
    await world.clock.advance(60_000);
    expect((await tearDown([root])).steps).toEqual([]);
    expect(world.simulation.get(part)?.metadata).not.toHaveProperty('deletionTimestamp');
  });

  it('needs a new review if it is orphaned after the first', async () => {
    const root = xr('root', resource('part'));
    const world = await inMemory([CONFIG, root]);
    const { plan, start } = await world.startProcess();
    const { id } = await plan([root]);
    await world.wait(world.simulation.admin.delete(nameRefOf(root), 'Orphan'));
    await world.clock.advance(1000);
    await expect(start(id)).rejects.toThrow('Subnet/part has been orphaned since the review');
  });
});

describe("Crossplane's label", () => {
  const [eks, network] = [composite('XEKS', 'prod'), composite('XNetwork', 'prod')];
  const nested = composite('XNodes', 'prod-x1', under(eks));

  it('finds the parts of a nested XR that is gone', () => {
    const part = disk({ ...labelled, ...under(nested) });
    expect(planAmong([part], [eks], [eks, nested]).names).toEqual(['disk']);
    expect(planAmong([eks, part], [eks], [nested]).names).toEqual(['disk', 'prod']);
  });

  it.for<[string, KubeObject[]]>([
    ['was orphaned', [disk(labelled)]],
    ['a namesake left behind', [disk({ ...labelled, ...under(network) })]],
    [
      'could be of a namesake',
      [disk({ ...labelled, ...under(nested) }), store('b', { ...labelled, ...under(network) })],
    ],
  ])('does not take what %s', ([, objects]) => {
    const { names, warnings } = planAmong(objects, [eks], [eks, network, nested]);
    expect(names).toEqual([]);
    expect(warnings[0]?.hint).toContain('Disk/disk');
    expect(planAmong([eks, ...objects], [eks], [network, nested]).names).toEqual(['prod']);
  });

  it("does not take the parts of another kind's claim with the same name", () => {
    const claim = (kind: string, boundTo: KubeObject) =>
      dumped(
        `example.org/v1 ${kind}`,
        'shop/db',
        {},
        { spec: { compositeDeletePolicy: 'Background', resourceRef: refOf(boundTo) } },
      );
    const other = composite('XNetwork', 'other');
    const labels = {
      ...labelled.labels,
      'crossplane.io/claim-name': 'db',
      'crossplane.io/claim-namespace': 'shop',
    };
    const objects = [claim('EKS', eks), claim('Network', other), disk({ labels, ...under(nested) })];
    const namesFor = (target: KubeObject) => planAmong(objects, [target], [eks, other, nested]).names;
    expect([namesFor(objects[0]!), namesFor(objects[1]!)]).toEqual([['db', 'disk'], ['db']]);
  });
});

it('leaves a volume that is reserved for another claim', () => {
  const claim = dumped('v1 PersistentVolumeClaim', 'shop/data', {}, { spec: { volumeName: 'pv' } });
  const namesWith = (name: string) => {
    const spec = { persistentVolumeReclaimPolicy: 'Delete', claimRef: { namespace: 'shop', name } };
    return planAmong([claim, dumped('v1 PersistentVolume', 'pv', {}, { spec })], [claim]).names;
  };
  expect([namesWith('data'), namesWith('other')]).toEqual([['data', 'pv'], ['data']]);
});
