import { describe, expect, inject, it } from 'vitest';
import type { Finding } from '@/lib/diagnose/finding';
import type { KubeObject } from '@/lib/model/kube-object';
import { conditionOf } from '@/lib/sandbox/objects';
import { eventually } from '../../support/control-plane/eventually';
import { run } from '../../support/control-plane/processes';
import { targetsOf } from '../../support/on-plane';
import { annotate, plainDelete, until, untilGone } from '../support/cluster';
import { ec2 } from './support/moto';
import { createNetwork, idOf, RETAIN, STYLES, vpcWithForeignSubnet } from './support/network';
import { ask, expectDelete, isolateScenarios, leftInMoto, record } from './support/world';

isolateScenarios();

async function findingAfterRefusalOf(vpc: KubeObject) {
  await plainDelete(vpc);
  await until(vpc, 'to be refused', (live) =>
    conditionOf(live, 'ACK.Recoverable')?.message?.includes('DependencyViolation'),
  );
  const findings: Finding[] = await eventually('a finding', async () => {
    const { code, answer } = await ask('why', ...targetsOf(vpc));
    return code === 3 && answer.findings;
  });
  expect(findings).toHaveLength(1);
  expect(findings[0]!.message).toContain('DependencyViolation');
  return findings[0]!;
}

describe.runIf(inject('hasAck'))('teardown why, on a DependencyViolation', () => {
  it.for(STYLES)(
    'names what is still in the VPC, joined by %s, and its remedy frees the VPC',
    async (style) => {
      const { namespace, vpc, all } = await createNetwork(`refused-${style}`, style);
      const parts = all.filter((part) => part !== vpc).map(({ metadata }) => metadata.name);

      const { cause, remedies } = await findingAfterRefusalOf(vpc);
      if (style === 'ids') await record('refused', namespace);
      expect(parts).toContain(cause.name);
      const [program, verb, ...args] = remedies[0]!.commands[0]!.split(' ');
      expect([program, verb]).toEqual(['teardown', 'delete']);
      await expectDelete(args);

      await untilGone(vpc);
      expect(await leftInMoto()).toEqual([]);
    },
  );

  it('does not offer a teardown that a retained subnet would defeat', async () => {
    const { vpc, a, all } = await createNetwork('refused-retained', 'references', { a: RETAIN });
    const { remedies } = await findingAfterRefusalOf(vpc);
    expect(remedies[0]).toMatchObject({
      id: 'stop-keeping',
      consequence: expect.stringContaining(a.metadata.name),
    });

    await annotate(a, { 'services.k8s.aws/deletion-policy': null });
    await expectDelete(targetsOf(...all.filter((part) => part !== vpc)));
    await untilGone(vpc);
    expect(await leftInMoto()).toEqual([]);
  });

  it('says to look outside the cluster when no object is to blame, and that frees the VPC', async () => {
    const { namespace, vpc, subnetId } = await vpcWithForeignSubnet('foreign');
    const { cause, remedies } = await findingAfterRefusalOf(vpc);
    await record('foreign-subnet', namespace);
    expect(cause.name).toBe(vpc.metadata.name);
    expect(remedies[0]!.consequence).toContain('outside the cluster');

    await ec2('DeleteSubnet', { SubnetId: subnetId });
    await untilGone(vpc);
    expect(await leftInMoto()).toEqual([]);
  });

  it('offers to orphan the VPC by its ID, and that lets the object go', async () => {
    const { vpc, subnetId } = await vpcWithForeignSubnet('orphan');
    const { remedies } = await findingAfterRefusalOf(vpc);
    const orphan = remedies.find(({ id }) => id === 'orphan')!;
    expect(orphan.consequence).toContain(idOf(vpc));

    await run('sh', ['-c', orphan.commands[0]!]);
    await untilGone(vpc);
    expect(await leftInMoto()).toEqual([subnetId, idOf(vpc)]);
  });
});
