import { describe, expect, inject, it } from 'vitest';
import { targetsOf } from '../../support/on-plane';
import { PREFIX } from '../support/settings';
import { VPC } from './support/kinds';
import { createSite, idOf } from './support/network';
import { createWorkload } from './support/workload';
import { ask, expectDelete, isolateScenarios, leftInMoto, reportedLeft } from './support/world';

isolateScenarios();

/** The controller for all namespaces ignores objects with this label. */
const WATCHED = { [`${PREFIX}-watched`]: 'true' };

/** Tears down a VPC in the first of the namespaces that a controller watches, where the default is to retain. */
async function tearDownIn(...watched: [string, ...string[]]) {
  await createWorkload(watched.map((name) => `${PREFIX}-ack-${name}`).join(','));
  const retain = { 'ec2.services.k8s.aws/deletion-policy': 'retain' };
  const { create } = await createSite(watched[0], retain, WATCHED);
  const vpc = await create(VPC, 'vpc', { cidrBlocks: ['10.0.0.0/16'] });
  const { answer: plan } = await ask('plan', ...targetsOf(vpc));
  await expectDelete(targetsOf(vpc));
  return { id: idOf(vpc), planned: plan.removes[0].external.fate };
}

describe.runIf(inject('hasAckWatchers'))("a Namespace's default to retain, under --watch-namespace", () => {
  it('is ignored by a controller that watches one namespace, as the plan says', async () => {
    const { planned } = await tearDownIn('one');
    expect(await leftInMoto()).toEqual([]);
    expect(planned).toBe('destroyed');
    expect(await reportedLeft()).toEqual({});
  });

  it('holds for a controller that watches two, as the plan says', async () => {
    const { id, planned } = await tearDownIn('two', 'three');
    expect(await leftInMoto()).toEqual([id]);
    expect(planned).toBe('kept');
    expect(await reportedLeft()).toEqual({ [id]: 'kept' });
  });
});
