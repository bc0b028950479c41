import { describe, it } from 'vitest';
import { groupOf } from '@/lib/model/ref';
import { nameRefOf } from '@/lib/sandbox/objects';
import { claim, composite, managed, namespace, usage } from '@/lib/sandbox/platforms/builders';
import { CATALOG, CLAIMS, PLATFORM_KINDS } from '@/lib/sandbox/platforms/catalog';
import { site } from '@/lib/sandbox/platforms/parts';
import { nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { expectFreshGraph } from '../../support/checks/fresh-graph';
import { expectSafe } from '../../support/checks/safety';
import type { ControlPlane } from '../../support/control-plane';
import { targetsOf, teardownOn } from '../../support/on-plane';
import { everything, grant, grantNamespace } from '../../support/rbac';
import { isUntouched, startProduct } from './setup';

export function describeNarrowRights(plane: ControlPlane) {
  describe.concurrent('a person with rights in one namespace', () => {
    it('tears a stack down in order from the command line, with hardly a refused request', async ({
      expect,
    }) => {
      const { objects, top } = nestedPlatform({ prefix: 'tenant', shape: 'v2', timeScale: 0.1 });
      await plane.apply(objects);
      await grantNamespace(plane, 'alice', 'tenant');
      const teardown = teardownOn({ kubeconfig: plane.kubeconfigFor('alice') });

      const { code, answer } = await teardown.json(['delete', ...targetsOf(top), '--yes']);
      expect({ code, status: answer.status, blockers: answer.blockers }).toEqual({
        code: 0,
        status: 'done',
        blockers: [],
      });
      expect(answer.warnings).toContainEqual({
        code: 'unread',
        message: expect.stringMatching(/^Teardown could not list \d+ kinds outside the namespace tenant\./),
      });
      expect(plane.cloud.remaining('/tenant-')).toEqual([]);
      await expectSafe(plane, { prefix: 'tenant', approved: answer.removes, user: 'alice' });
      const refused = (await plane.audit('alice')).filter((entry) => entry.code === 403);
      expect(new Set(refused.map(({ resource }) => resource))).toEqual(new Set(['namespaces']));
    });

    it('sees that namespace, and is stopped before a stack that a Usage out of sight holds', async (test) => {
      const { objects, top, eks, cluster, release } = nestedPlatform({
        prefix: 'shared',
        shape: 'v2',
        timeScale: 0.1,
      });
      const { managed: kinds, usage: usageKind, providers } = CATALOG.v2;
      const config = objects.find(({ kind }) => kind === providers.aws.clusterConfig.kind)!;
      const elsewhere = { namespace: 'shared-neighbour' };
      const neighbour = managed(kinds.role, { name: 'neighbour', ...elsewhere }, { config });
      await plane.apply(objects);
      await plane.apply([
        namespace(elsewhere.namespace),
        neighbour,
        usage(usageKind, { name: 'unseen', ...elsewhere }, { of: eks, by: neighbour }),
      ]);
      await grantNamespace(plane, 'operator', 'shared');
      const user = { token: plane.tokenFor('operator') };
      const { source, teardowns } = await startProduct(plane, test, { user, namespace: 'shared' });
      await source.synced;
      const { graph } = source;
      await expectFreshGraph(plane, graph, { namespace: 'shared', kinds: ({ namespaced }) => namespaced });
      const absentFrom = (place: string) =>
        graph.resolve({ ...nameRefOf(neighbour), namespace: place }).presence;
      test.expect([absentFrom('shared'), absentFrom('shared-neighbour')]).toEqual(['missing', 'unknown']);

      // The stack's own Usage accounts for the label, until the run has removed it.
      const plan = await teardowns.plan([nameRefOf(top)]);
      const run = await teardowns.ended(await teardowns.start(plan.id));
      test.expect(run).toMatchObject({
        status: 'blocked',
        blockers: [
          {
            code: 'unread',
            subject: { name: 'shared-eks' },
            message: test.expect.stringContaining('labelled as in use'),
          },
        ],
      });
      test.expect([await plane.get(release), await isUntouched(plane, cluster)]).toEqual([undefined, true]);
      await expectSafe(plane, { prefix: 'shared', approved: plan.removes, user: 'operator' });
      await expectFreshGraph(plane, graph, { namespace: 'shared', kinds: ({ namespaced }) => namespaced });
    });

    it('is told what a v1 claim takes, and can tear it down once they may read its parts', async (test) => {
      const { objects, kinds, meta, awsConfig: config } = site({ prefix: 'claimant' });
      const role = managed(kinds.managed.role, meta('role'), { config, deletionMs: 50 });
      const top = claim(CLAIMS.app, meta('claim'), composite(kinds.composites.app, meta('app'), [role]));
      await plane.apply([...objects, top]);
      await grantNamespace(plane, 'claimant', 'claimant');
      const route = { user: { token: plane.tokenFor('claimant') }, namespace: 'claimant' };
      const confined = await startProduct(plane, test, route);
      test
        .expect((await confined.teardowns.plan([nameRefOf(top)])).blockers)
        .toMatchObject([{ code: 'unread', hint: test.expect.stringContaining('crossplane-view') }]);

      // What that role gives: Crossplane's own kinds, and those of its providers and XRDs.
      const apiGroups = [...new Set(PLATFORM_KINDS.map(groupOf))];
      await grant(plane, { kind: 'User', name: 'claimant' }, [
        { ...everything('list', 'watch', 'get'), apiGroups },
      ]);
      const { source, teardowns } = await startProduct(plane, test, route);
      const plan = await teardowns.plan([nameRefOf(top)]);
      test.expect(await teardowns.ended(await teardowns.start(plan.id))).toMatchObject({ status: 'done' });
      test.expect(plane.cloud.remaining('/claimant-')).toEqual([]);
      await expectSafe(plane, { prefix: 'claimant', approved: plan.removes, user: 'claimant' });
      await expectFreshGraph(plane, source.graph, { kinds: (kind) => apiGroups.includes(groupOf(kind)) });
    });

    it('has it found if they may list namespaces', async (test) => {
      await plane.apply([namespace('found')]);
      await grantNamespace(plane, 'viewer', 'found');
      const finder = { apiGroups: [''], resources: ['namespaces'], verbs: ['list', 'watch'] };
      await grant(plane, { kind: 'User', name: 'viewer' }, [finder]);

      const { source, status } = await startProduct(plane, test, {
        user: { token: plane.tokenFor('viewer') },
      });
      await source.synced;
      test.expect(status().unread[0]!.name).toMatch(/^\d+ kinds outside the namespace found$/);
      await expectFreshGraph(plane, source.graph, {
        namespace: 'found',
        kinds: ({ namespaced }) => namespaced,
      });
    });
  });
}
