import { describe, it } from 'vitest';
import { ANNOTATION } from '@/lib/sandbox/crossplane/names';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { conditionOf, nameRefOf } from '@/lib/sandbox/objects';
import { manifest, namespace } from '@/lib/sandbox/platforms/builders';
import { WIDGET } from '@/lib/sandbox/platforms/catalog';
import { databaseNamespace } from '@/lib/sandbox/platforms/topologies';
import { boundVolume, pod } from '@/lib/sandbox/platforms/workloads';
import { eventually } from '../../support/control-plane';
import { syncedMessageOf, targetsOf, teardownOn } from '../../support/on-plane';
import { planeForFile } from '../../support/plane-for-file';

const plane = planeForFile({
  crossplane: { configUsageFinalizer: ({ metadata }) => metadata.namespace?.endsWith('guarded') ?? false },
});
const teardown = teardownOn(plane);

describe.concurrent('a namespace that holds managed resources', () => {
  it.for([
    { prefix: 'plain', error: /unable to create new content in namespace plain/ },
    { prefix: 'plainguarded', error: /cannot get credentials secret/ },
  ])('hangs after a plain delete: $prefix', async ({ prefix, error }, { expect }) => {
    const platform = databaseNamespace({ prefix });
    await plane.apply(platform.objects);
    // The sweep takes the kinds in any order and at any speed, so the provider is held back until it has passed.
    const setPaused = async (value: string | null) => {
      for (const managed of [platform.database, platform.schema])
        await plane.admin.patch(nameRefOf(managed), {
          metadata: { annotations: { [ANNOTATION.paused]: value } },
        });
    };
    await setPaused('true');
    await plane.kubectl(['delete', 'namespace', prefix, '--wait=false']);
    await eventually('the sweep', async () => {
      const home = await plane.get(platform.namespace);
      return home && conditionOf(home, 'NamespaceFinalizersRemaining')?.status === 'True';
    });
    await plane.waitUntilGone(platform.credentials);
    await setPaused(null);
    await eventually('the database to fail', async () =>
      error.test(await syncedMessageOf(plane, platform.database)),
    );
    expect((await plane.get(platform.namespace))?.status).toMatchObject({ phase: 'Terminating' });
    expect(plane.cloud.has(platform.database)).toBe(true);
  });

  it.for([
    { prefix: 'bare', shape: 'v2' },
    { prefix: 'guarded', shape: 'v2' },
    { prefix: 'claimed', shape: 'v1' },
  ] as const)('empties it first, and leaks nothing: $prefix', async (options, { expect }) => {
    const { objects, schema, database, config, credentials, namespace: home } = databaseNamespace(options);
    await plane.apply(objects);
    // In v1 the config is outside the namespace but reads a Secret in it, so it has to be named.
    const targets = options.shape === 'v1' ? targetsOf(home, config) : [`ns/${options.prefix}`];
    expect((await teardown.run(['delete', ...targets, '--yes'])).code).toBe(0);
    const history = await plane.history();
    const chain = [schema, database, config, home];
    expect(chain.slice(1).map((next, index) => history.wasGoneBefore(chain[index]!, next))).toEqual([
      true,
      true,
      true,
    ]);
    expect(history.wasGoneBefore(config, credentials)).toBe(true);
    expect(await plane.get(home)).toBeUndefined();
    expect(plane.cloud.remaining(`/${options.prefix}-`)).toEqual([]);
  });

  it.for(['table', 'tableguarded'])(
    'stops short of it at a refusal, and goes on once the spec is fixed: %s',
    async (prefix, { expect }) => {
      const { objects, schema, namespace: home } = databaseNamespace({ prefix, holdsTable: true });
      await plane.apply(objects);
      const run = teardown.start(['delete', 'namespace', prefix, '--yes']);
      await eventually('the real error', () =>
        /stuck +Schema\/.*delete failed: .*2BP01/.test(run.output.stdout),
      );
      expect((await plane.get(home))?.status).toEqual({ phase: 'Active' });

      await plane.kubectl([
        'patch',
        ...targetsOf(schema),
        '--type=merge',
        '-p',
        '{"spec":{"forProvider":{"dropBehavior":"CASCADE"}}}',
      ]);
      expect((await run.ended).code).toBe(0);
      expect(await plane.get(home)).toBeUndefined();
      expect(plane.cloud.remaining(`/${prefix}-`)).toEqual([]);
    },
  );

  it('times out with the real error and with what is left in the cloud', async ({ expect }) => {
    const { objects, namespace: home } = databaseNamespace({ prefix: 'late', holdsTable: true });
    await plane.apply(objects);
    const { code, stdout } = await teardown.run(['delete', 'namespace', 'late', '--yes', '--timeout', '15s']);
    expect(code).toBe(3);
    expect(stdout).toMatch(/^Timed out:[^]*2BP01[^]*Cloud resources left behind\n +late-orders of Schema/m);
    expect((await plane.get(home))?.status).toEqual({ phase: 'Active' });
  });
});

describe.concurrent('a namespace with an operator and its workloads', () => {
  it('removes a custom resource while its operator still runs, and leaves the rest to the sweep', async ({
    expect,
  }) => {
    const meta = (name: string) => ({ name, namespace: 'operated' });
    const labels = { app: 'operator' };
    const template = { metadata: { labels }, spec: { containers: [{ name: 'main', image: 'operator' }] } };
    const operator = manifest(BUILT_IN.deployment, meta('operator'), {
      spec: { replicas: 2, selector: { matchLabels: labels }, template },
    });
    const widget = manifest(WIDGET, { ...meta('widget'), finalizers: ['example.org/cleanup'] });
    const { volume, volumeClaim } = boundVolume(meta('data'), 'Retain');
    await plane.apply([namespace('operated')]);
    await eventually('its service account', () =>
      plane.admin.get({ apiVersion: 'v1', kind: 'ServiceAccount', ...meta('default') }),
    );
    await plane.apply([operator, widget, volume, volumeClaim, pod(meta('reader'), volumeClaim)]);

    const run = teardown.start(['delete', 'ns', 'operated', '--yes', '-o', 'json']);
    await eventually(
      'the widget to be deleted',
      async () => (await plane.get(widget))?.metadata.deletionTimestamp,
    );
    // Pods that its controllers go on making are covered by the approval.
    await plane.kubectl(['scale', ...targetsOf(operator), '--replicas=3']);
    await eventually(
      'a third Pod',
      async () => (await plane.admin.list(BUILT_IN.pod, 'operated')).length === 4,
    );
    expect((await plane.get(operator))?.metadata).not.toHaveProperty('deletionTimestamp');
    await plane.kubectl([
      'patch',
      ...targetsOf(widget),
      '--type=merge',
      '-p',
      '{"metadata":{"finalizers":null}}',
    ]);

    const { code, stdout } = await run.ended;
    const { steps } = JSON.parse(stdout);
    expect(code).toBe(0);
    expect(steps.filter(({ ref }) => ref.kind === 'Pod').length).toBeGreaterThanOrEqual(4);
    expect(steps.find(({ ref }) => ref.name === 'data').external).toEqual({ name: 'vol-data', fate: 'kept' });
    expect(await plane.get(volume)).toBeDefined();
    const deletes = (await plane.audit()).filter(
      ({ verb, uri, isLock }) => verb === 'delete' && !isLock && uri.includes('/operated'),
    );
    expect(deletes.map(({ resource }) => resource)).toEqual(['widgets', 'namespaces']);
  });
});
