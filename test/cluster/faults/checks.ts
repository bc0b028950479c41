import { describe, it } from 'vitest';
import { SHIPPED } from '@/lib/ecosystems';
import { Graph } from '@/lib/graph/graph';
import { refOf } from '@/lib/model/kube-object';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { manifest } from '@/lib/sandbox/platforms/builders';
import { separateRoots } from '@/lib/sandbox/platforms/topologies';
import { expectFreshGraph } from '../../support/checks/fresh-graph';
import { safetyBreaches } from '../../support/checks/safety';
import type { ControlPlane } from '../../support/control-plane';
import { targetsOf } from '../../support/on-plane';
import { everything, grant } from '../../support/rbac';

export function describeChecks(plane: ControlPlane) {
  describe.concurrent('the checks that judge a fault', () => {
    it('name each safety rule that a careless client breaks', async ({ expect }) => {
      const { objects, cluster, eks, release } = separateRoots({ prefix: 'careless' });
      const [approved, other] = (await plane.apply(objects))
        .filter(({ kind }) => kind === 'VPC' || kind === 'Cluster')
        .map(refOf);
      await grant(plane, { kind: 'User', name: 'bob' }, [everything('*')]);
      const bob = plane.connect('bob');

      await bob.patch(approved!, { metadata: { finalizers: ['example.org/other'] } });
      await bob.delete(approved!, 'Background');
      await bob.delete(other!, 'Orphan');
      await plane.kubectl(['delete', ...targetsOf(eks), '--dry-run=server'], { user: 'bob' });
      await plane.kubectl(['get', 'secrets', '-n', 'careless', '-o', 'json'], { user: 'bob' });

      const approval = { prefix: 'careless', user: 'bob', approved: [{ ref: approved! }] };
      expect(await safetyBreaches(plane, approval)).toEqual(
        expect.arrayContaining([
          'patch vpcs/careless-vpc changes finalizers',
          'delete clusters/careless-cluster was not approved',
          'delete clusters/careless-cluster orphans its dependents',
          expect.stringMatching(/careless-eks has no UID precondition/),
          expect.stringMatching(/careless-eks is a dry run/),
          expect.stringMatching(/careless\/secrets.* asked for Secret data/),
          'VPC/careless-vpc started to go before Subnet/careless-subnet-a was gone',
          `Cluster/${cluster.metadata.name} started to go before Release/${release.metadata.name} was gone`,
        ]),
      );
    });

    it('tell a graph that lacks an object, keeps one too long or has an old version', async ({ expect }) => {
      const [kept, changed] = await plane.apply([
        manifest(BUILT_IN.configMap, { name: 'lagging-kept' }),
        manifest(BUILT_IN.configMap, { name: 'lagging-changed' }),
        manifest(BUILT_IN.configMap, { name: 'lagging-absent' }),
      ]);
      const graph = new Graph(SHIPPED);
      for (const object of [kept!, changed!]) graph.upsert(SHIPPED.toResource(object));
      await plane.admin.delete(refOf(kept!));
      await plane.admin.patch(refOf(changed!), { data: { key: 'value' } });

      const comparing = expectFreshGraph(plane, graph, {
        kinds: ({ kind }) => kind === 'ConfigMap',
        patienceMs: 0,
      });
      await expect(comparing).rejects.toMatchObject({
        actual: expect.arrayContaining(
          [
            'cluster lacks ConfigMap/lagging-kept',
            'graph lacks ConfigMap/lagging-changed',
            'graph lacks ConfigMap/lagging-absent',
          ].map((words) => expect.stringContaining(words)),
        ),
      });
    });
  });
}
