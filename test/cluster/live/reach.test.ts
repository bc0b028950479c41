import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import type { Plan } from '@/lib/plan/plan';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { plainOwner } from '@/lib/sandbox/objects';
import { manifest, namespace, secret } from '@/lib/sandbox/platforms/builders';
import { scratchFolder } from '../../support/cli';
import { eventually } from '../../support/control-plane';
import { asYaml, teardownOn } from '../../support/on-plane';
import { planeForFile } from '../../support/plane-for-file';

const plane = planeForFile({ crossplane: false });
const teardown = teardownOn(plane);

function create(object: KubeObject, metadata: Partial<KubeObject['metadata']> = {}) {
  return plane.admin.create({ ...object, metadata: { ...object.metadata, ...metadata } });
}
const configMap = (name: string, home = 'default') => manifest(BUILT_IN.configMap, { name, namespace: home });
const role = (name: string) => ({
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'ClusterRole',
  metadata: { name },
});
const under = (owner: KubeObject) => ({ ownerReferences: [plainOwner(owner)] });

describe('on a real API server', () => {
  it('a run takes what the garbage collector takes, and spares what it spares', async () => {
    const unserved = {
      apiVersion: 'gone.example.org/v1',
      kind: 'Thing',
      name: 'a',
      uid: crypto.randomUUID(),
    };
    async function family(prefix: string) {
      const owner = await create(configMap(`${prefix}-owner`));
      const keeper = await create(configMap(`${prefix}-keeper`), { ...under(owner), finalizers: ['orphan'] });
      const spared = [
        await create(configMap(`${prefix}-kept`), under(keeper)),
        await create(role(`${prefix}-wrong-scope`), under(owner)),
        await create(configMap(`${prefix}-unserved`), { ownerReferences: [plainOwner(owner), unserved] }),
      ];
      return { keeper, spared, child: await create(configMap(`${prefix}-child`), under(owner)) };
    }
    const families = [await family('plain'), await family('run')];
    const { answer } = await teardown.json(['plan', 'cm/run-owner']);
    expect((answer as Plan).removes.map(({ ref }) => ref.name)).toEqual([
      'run-owner',
      'run-child',
      'run-keeper',
    ]);

    await plane.kubectl(['delete', 'cm/plain-owner']);
    for (let time = 0; time < 2; time++)
      expect((await teardown.run(['delete', 'cm/run-owner', '--yes'])).code).toBe(0);
    for (const { keeper, child, spared } of families) {
      await eventually(
        'the dependents to go',
        async () => !(await plane.get(keeper)) && !(await plane.get(child)),
      );
      for (const object of spared) expect(await plane.get(object), object.metadata.name).toBeDefined();
    }
  });

  it("a Secret's keep mark blocks a plan, live and in a snapshot, and its data is in neither", async () => {
    const marked = secret({
      name: 'key',
      namespace: 'vault',
      annotations: { 'helm.sh/resource-policy': 'keep' },
    });
    const file = path.join(scratchFolder(), 'secret.yaml');
    writeFileSync(file, asYaml(namespace('vault'), { ...marked, stringData: { key: 'CANARY' } }));
    await plane.kubectl(['apply', '-f', file]);
    expect((await plane.kubectl(['get', 'secret/key', '-n', 'vault', '-o', 'yaml'])).stdout).toContain(
      'CANARY',
    );

    const snapshot = path.join(scratchFolder(), 'snapshot.json');
    writeFileSync(snapshot, (await teardown.run(['snapshot'])).stdout);
    expect(readFileSync(snapshot, 'utf8')).not.toMatch(/CANARY|last-applied/);
    for (const from of [[], ['--from', snapshot]]) {
      const { answer } = await teardown.json(['plan', 'namespace/vault', ...from]);
      expect(answer.blockers).toMatchObject([{ code: 'keep-mark', subject: { name: 'key' } }]);
    }
  });

  it('a delete does not succeed while the object that was meant is alive', async () => {
    await create(namespace('shop'));
    const [viewer, settings] = [await create(role('viewer')), await create(configMap('settings', 'shop'))];
    for (const target of ['clusterrole/Viewer', 'cm/settings']) {
      expect(await teardown.run(['delete', target, '--yes'])).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('does not exist, but'),
      });
    }
    expect(await plane.get(viewer)).toBeDefined();

    const exported = asYaml({ ...settings, metadata: { ...settings.metadata, uid: crypto.randomUUID() } });
    expect((await teardown.run(['delete', '-f', '-', '--yes'], { stdin: exported })).code).toBe(0);
    expect(await plane.get(settings)).toBeUndefined();
  });
});
