import { describe, expect, it } from 'vitest';
import { planAmong } from '../../support/dumped';
import { underGitOps } from '../../support/gitops';
import { resource } from '../../support/manifests';
import { stepNamed } from '../../support/order';
import { aws } from '../../support/references';

describe('a certain reference from outside', () => {
  const OVERRIDE = { override: ['references' as const] };
  const [network, spare] = [resource('network'), resource('spare')];
  const database = resource('database', { refs: { subnetRef: network } });

  it('blocks, and its override holds to the end of the run', async () => {
    const { plan, start, ended } = await underGitOps([network, spare, database]);
    expect((await plan([network])).blockers).toMatchObject([
      { code: 'outside-user', override: 'references', cause: { name: 'database' } },
    ]);
    const overridden = await plan([network, spare], OVERRIDE);
    expect(overridden.blockers).toEqual([]);
    expect(['network', 'spare'].map((name) => stepNamed(overridden, name).overrides)).toEqual([
      ['references'],
      undefined,
    ]);
    expect((await ended(await start(overridden.id))).status).toBe('done');
  });

  it('is not covered by the override if it is to another object, and came after the review', async () => {
    const world = await underGitOps([network, spare, database]);
    const { id } = await world.plan([network, spare], OVERRIDE);
    await world.patch(database, { spec: { forProvider: { otherSubnetRef: { name: 'spare' } } } });
    await world.clock.advance(1000);
    await expect(world.start(id)).rejects.toThrow(/database refers to Subnet\/spare/);
  });
});

it('warns of references in a cycle, and is not blocked by them', () => {
  const groups = [
    aws('ec2 Group', 'a', { groupRef: { name: 'b' } }),
    aws('ec2 Group', 'b', { groupRef: { name: 'a' } }),
  ];
  expect(planAmong(groups, groups)).toMatchObject({ blockers: [], warnings: [{ code: 'order-not-kept' }] });
});

describe('an attachment', () => {
  const to = (...kinds: string[]) => Object.fromEntries(kinds.map((kind) => [`${kind}Ref`, { name: 'x' }]));
  const cluster = aws('eks Cluster', 'x', to('subnet', 'vpc'));
  const route = aws('ec2 Route', 'x', to('routeTable', 'vpc'));
  const objects = [
    cluster,
    route,
    aws('ec2 VPC', 'x'),
    aws('ec2 Subnet', 'x', to('vpc')),
    aws('ec2 RouteTable', 'x', to('vpc')),
    aws('ec2 RouteTableAssociation', 'x', to('routeTable', 'subnet')),
  ];

  it('goes after the users of what it is attached to, and before that', () => {
    const plan = planAmong(objects, objects);
    expect(plan).toRemoveInOrder('Cluster/x', 'RouteTableAssociation/x', 'Route/x', 'RouteTable/x', 'VPC/x');
    expect(plan).toMatchObject({ blockers: [], warnings: [] });
  });

  it('may be removed alone, with a warning', () => {
    expect(planAmong(objects, [route])).toMatchObject({
      blockers: [],
      warnings: [{ code: 'outside-reference', cause: { kind: 'RouteTableAssociation' } }],
    });
  });
});
