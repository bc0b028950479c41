import { describe, expect, inject, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { conditionOf, nameRefOf } from '@/lib/sandbox/objects';
import { targetsOf } from '../../support/on-plane';
import { admin, lastStateOf, until } from '../support/cluster';
import { ec2 } from './support/moto';
import { idOf, vpcWithForeignSubnet } from './support/network';
import { expectDelete, isolateScenarios, leftInMoto, reportedLeft } from './support/world';

isolateScenarios();

const refusalOf = (vpc: KubeObject) => conditionOf(vpc, 'ACK.Recoverable');

/** Tears down a VPC whose delete moto refuses, until `free` ends that. */
async function tearDownRefused(vpc: KubeObject, free: () => Promise<unknown>) {
  await Promise.all([expectDelete(targetsOf(vpc)), until(vpc, 'to be refused', refusalOf).then(free)]);
  return lastStateOf(vpc);
}

describe.runIf(inject('hasAck'))('a delete that is refused at first', () => {
  it('has an unknown fate, since a retry that succeeds looks just like a finalizer removed by hand', async () => {
    const retried = await vpcWithForeignSubnet('retried');
    const stripped = await vpcWithForeignSubnet('stripped');
    const lastStates = [
      await tearDownRefused(retried.vpc, () => ec2('DeleteSubnet', { SubnetId: retried.subnetId })),
      await tearDownRefused(stripped.vpc, () =>
        admin.patch(nameRefOf(stripped.vpc), { metadata: { finalizers: null } }),
      ),
    ];

    expect(await leftInMoto()).toEqual([stripped.subnetId, idOf(stripped.vpc)]);
    for (const last of lastStates) {
      expect(last.metadata.finalizers).toEqual(retried.vpc.metadata.finalizers);
      expect(refusalOf(last)).toMatchObject({
        status: 'True',
        message: expect.stringContaining('DependencyViolation'),
      });
    }
    expect(await reportedLeft()).toEqual({
      [idOf(retried.vpc)]: 'unknown',
      [idOf(stripped.vpc)]: 'unknown',
    });
  });
});
