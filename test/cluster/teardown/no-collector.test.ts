import { describe, it } from 'vitest';
import { refOf } from '@/lib/model/kube-object';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { manifest, namespace, ownedBy } from '@/lib/sandbox/platforms/builders';
import { WIDGET } from '@/lib/sandbox/platforms/catalog';
import { nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { eventually } from '../../support/control-plane';
import { targetsOf, teardownOn } from '../../support/on-plane';
import { planeForFile } from '../../support/plane-for-file';
import { describeLeftovers } from '../diagnose/leftovers';

const plane = planeForFile({ controllerManager: false });
const teardown = teardownOn(plane);

function family(prefix: string, finalizers?: string[]) {
  const owner = manifest(WIDGET, { name: `${prefix}-owner`, finalizers });
  const child = manifest(BUILT_IN.configMap, { name: `${prefix}-child` });
  const grandchild = manifest(BUILT_IN.secret, { name: `${prefix}-grandchild` });
  return { owner, child, grandchild, objects: [owner, ownedBy(owner, child), ownedBy(child, grandchild)] };
}

describe.concurrent('a control plane with no garbage collector', () => {
  it('keeps the dependents of a plain delete, and Teardown then finds them by the absent target', async ({
    expect,
  }) => {
    const { owner, child, grandchild, objects } = family('plain');
    await plane.apply(objects);
    await plane.kubectl(['delete', ...targetsOf(owner)]);
    const { answer } = await teardown.json(['plan', ...targetsOf(owner)]);
    expect(answer.removes.map(({ ref }) => ref.name)).toEqual(['plain-child', 'plain-grandchild']);
    expect(await plane.get(child)).toBeDefined();

    expect((await teardown.run(['delete', ...targetsOf(owner), '--yes'])).code).toBe(0);
    expect([await plane.get(child), await plane.get(grandchild)]).toEqual([undefined, undefined]);
  });

  it('never finishes a plain Foreground delete', async ({ expect }) => {
    const { owner, objects } = family('foreground');
    await plane.apply(objects);
    const { stderr } = await plane.kubectl([
      'delete',
      ...targetsOf(owner),
      '--cascade=foreground',
      '--timeout=3s',
    ]);
    expect(stderr).toContain('timed out');
  });

  it('removes dependents after their owners, but not one that has another owner', async ({ expect }) => {
    const { owner, child, grandchild, objects } = family('tree');
    const other = manifest(WIDGET, { name: 'tree-other' });
    const shared = ownedBy(other, ownedBy(owner, manifest(BUILT_IN.configMap, { name: 'tree-shared' })), {
      controller: false,
    });
    await plane.apply([...objects, other, shared]);
    expect((await teardown.run(['delete', ...targetsOf(owner), '--yes'])).code).toBe(0);
    const history = await plane.history();
    expect([history.wasGoneBefore(owner, child), history.wasGoneBefore(child, grandchild)]).toEqual([
      true,
      true,
    ]);
    expect(await plane.get(grandchild)).toBeUndefined();
    expect(await plane.get(shared)).toBeDefined();
  });

  it('removes all of a Foreground claim, with its Secrets and ProviderConfigUsages', async ({ expect }) => {
    const platform = nestedPlatform({ prefix: 'stack', claim: 'Foreground', timeScale: 0.3 });
    await plane.apply(platform.objects);
    expect((await teardown.run(['delete', ...targetsOf(platform.top), '--yes'])).code).toBe(0);
    expect(plane.cloud.remaining('/stack-')).toEqual([]);
    expect(await plane.get(platform.kubeconfigSecret)).toBeUndefined();
    expect((await plane.kubectl(['get', 'providerconfigusages.aws.upbound.io', '-o', 'name'])).stdout).toBe(
      '',
    );
  });

  it('leaves alone a dependent that was made again under the same name', async ({ expect }) => {
    const { owner, child, objects } = family('again', ['example.org/hold']);
    const [, approved] = await plane.apply(objects);
    const run = teardown.start(['delete', ...targetsOf(owner), '--yes']);
    await eventually(
      'the owner to be deleted',
      async () => (await plane.get(owner))?.metadata.deletionTimestamp,
    );
    await plane.admin.delete(refOf(approved!));
    const replacement = await plane.admin.create(child);
    await plane.kubectl([
      'patch',
      ...targetsOf(owner),
      '--type=merge',
      '-p',
      '{"metadata":{"finalizers":null}}',
    ]);

    expect((await run.ended).stdout).toMatch(/recreated +ConfigMap\/again-child.*left alone/);
    expect((await plane.get(child))?.metadata.uid).toBe(replacement.metadata.uid);
    // The precondition is what protects it when the graph is behind.
    await expect(plane.connect().delete(refOf(approved!), 'Background')).rejects.toMatchObject({
      status: 409,
    });
  });

  it('reports a namespace that nothing finalizes', async ({ expect }) => {
    await plane.apply([namespace('unswept')]);
    const { code, stdout } = await teardown.run(['delete', 'namespace/unswept', '--yes', '--timeout', '25s']);
    expect(stdout).toMatch(/stuck +Namespace\/unswept: Nothing finalizes this namespace/);
    expect(code).toBe(3);
  });
});

// Not beside the others, one of which expects no ProviderConfigUsage at all to be left.
describe('a diagnosis there', () => describeLeftovers(plane));
