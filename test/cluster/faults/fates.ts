import { readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describe, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import { confirmationFor } from '@/lib/diagnose/remedies/remedy';
import { applyRemedy } from '@/lib/run/remedies/apply-remedy';
import { nameRefOf } from '@/lib/sandbox/objects';
import { managed, providerConfig } from '@/lib/sandbox/platforms/builders';
import { CATALOG } from '@/lib/sandbox/platforms/catalog';
import { hold } from '../../browser/support/holds';
import { scratchFolder } from '../../support/cli';
import { eventually, type ControlPlane } from '../../support/control-plane';
import { targetsOf, teardownOn } from '../../support/on-plane';
import { applyStack, isUntouched, startProduct, startRun } from './setup';

const { managed: kinds, providers } = CATALOG.v1;
const refusal = { message: 'the account forbids it', until: { field: 'isFreed', value: true } };

export function describeFates(plane: ControlPlane) {
  describe.concurrent('what a run reports', () => {
    it('has each fate as it was when the object went', async (test) => {
      const product = await startProduct(plane, test);
      const config = providerConfig(providers.aws.config, { name: 'fate-aws' });
      const parts = ['freed', 'orphaned', 'stripped', 'remedied'].map((name) =>
        managed(kinds.role, { name: `fate-${name}` }, { config, deletionMs: 50, refusal }),
      );
      const [freed, orphaned, stripped, remedied] = parts;
      await plane.apply([config, ...parts]);
      const run = await startRun(plane, product, 'fate', ...parts);
      for (const part of parts) await run.reaches(part, 'stuck');

      const { source } = product;
      const { ref } = await run.stepOf(remedied);
      const findings = diagnose(source.graph, { now: Date.now(), targets: [source.graph.get(ref.uid)] });
      const remedy = findings[0].remedies.find(({ id }) => id.startsWith('remove-finalizer'));
      const approval = { findingId: findings[0].id, remedyId: remedy.id, uids: [ref.uid] };
      const confirmation = confirmationFor([ref]);
      await applyRemedy(source, findings, { ...approval, confirmation }, async () => undefined);
      await plane.admin.patch(nameRefOf(freed), { spec: { forProvider: { isFreed: true } } });
      await plane.admin.patch(nameRefOf(orphaned), { spec: { deletionPolicy: 'Orphan' } });
      await plane.admin.patch(nameRefOf(stripped), { metadata: { finalizers: null } });

      test.expect((await product.teardowns.ended(run.id)).status).toBe('done');
      const fates = await Promise.all(parts.map(async (part) => (await run.stepOf(part)).external.fate));
      test.expect(fates).toEqual(['destroyed', 'kept', 'unknown', 'unknown']);
      test.expect(parts.map((part) => plane.cloud.has(part))).toEqual([false, true, true, true]);
    });

    it('is told nothing of the last write by the DELETED event', async (test) => {
      const metadata = { name: 'last-write', namespace: 'default', finalizers: ['example.org/hold'] };
      const held = { apiVersion: 'v1', kind: 'ConfigMap', metadata };
      await plane.admin.create(held);
      await plane.admin.delete(nameRefOf(held));
      const { resourceVersion } = (await plane.get(held)).metadata;
      await plane.admin.patch(nameRefOf(held), { metadata: { finalizers: null, labels: { last: 'yes' } } });
      const query = `watch=1&timeoutSeconds=1&resourceVersion=${resourceVersion}&fieldSelector=metadata.name=last-write`;
      const { stdout } = await plane.kubectl([
        'get',
        '--raw',
        `/api/v1/namespaces/default/configmaps?${query}`,
      ]);
      const { type, object } = JSON.parse(stdout);
      test
        .expect([type, object.metadata.finalizers, object.metadata.labels])
        .toEqual(['DELETED', metadata.finalizers, undefined]);
    });

    it('sends nothing more once its journal has been removed, and says so', async (test) => {
      const { root, subnet, vpc } = await applyStack(plane, 'unlinked');
      const release = await hold(plane, subnet);
      const state = scratchFolder();
      const { output, ended } = teardownOn(plane).start(['delete', ...targetsOf(root), '--yes'], {
        env: { TEARDOWN_STATE_DIR: state },
      });
      await eventually('the run to wait', () => /deleting +Subnet\/unlinked-subnet/.test(output.stdout));
      const journal = readdirSync(path.join(state, 'runs')).find((name) => name.endsWith('.jsonl'));
      rmSync(path.join(state, 'runs', journal));
      await release();

      const { code, stderr } = await ended;
      test.expect(stderr).toContain(`${journal} was removed during the run, so nothing more was sent.`);
      test.expect([code, await isUntouched(plane, vpc)]).toEqual([1, true]);
    });
  });
}
