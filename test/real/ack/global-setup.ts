import { randomBytes } from 'node:crypto';
import type { TestProject } from 'vitest/node';
import type { Cluster } from '@/lib/cluster/cluster';
import { eventually } from '../../support/control-plane/eventually';
import { servedBy, warnOfSkips } from '../support/presence';
import { connectTo, HOME, PREFIX, setting, settings } from '../support/settings';
import { endpoints } from './support/endpoints';
import { ADOPTED_RESOURCE, VPC } from './support/kinds';
import { REGION, resetMoto } from './support/moto';
import { removeOwnObjects } from './support/own-objects';
import { calls, serveProxy } from './support/proxy';

const WHEN_ABSENT = {
  controller: "The cluster lacks the kinds of ACK's EC2 controller, so its scenarios are skipped.",
  moto: "ACK's scenarios need TEARDOWN_CONFORMANCE_MOTO and TEARDOWN_CONFORMANCE_MOTO_PROXY, and are skipped.",
  watchers:
    "The scenarios of ACK's --watch-namespace need TEARDOWN_CONFORMANCE_ACK_WATCHERS, and are skipped.",
};

declare module 'vitest' {
  export interface ProvidedContext {
    hasAck: boolean;
    hasAckWatchers: boolean;
  }
}

export default async function setUp(project: TestProject) {
  const { moto, proxy } = endpoints();
  const cluster = connectTo(settings.kubeconfig);
  const has = await servedBy(cluster);
  const features = {
    controller: has(VPC) && has(ADOPTED_RESOURCE),
    moto: Boolean(moto && proxy),
    watchers: setting('ACK_WATCHERS') !== undefined,
  };
  const hasAck = features.controller && features.moto;
  project.provide('hasAck', hasAck);
  project.provide('hasAckWatchers', hasAck && features.watchers);
  if (!hasAck) {
    cluster.close();
    return () => warnOfSkips(features, WHEN_ABSENT);
  }

  const stopProxy = await serveProxy(proxy!);
  const cleanUp = () => removeOwnObjects(cluster).then(resetMoto);
  const tearDown = () =>
    cleanUp().finally(() => {
      stopProxy();
      cluster.close();
      warnOfSkips(features, WHEN_ABSENT);
    });
  try {
    // An earlier run may have been killed.
    await cleanUp();
    await proveEndpoint(cluster);
  } catch (error) {
    await tearDown();
    throw error;
  }
  return tearDown;
}

/** A controller that talks to AWS must not be given a network to create. Adopting a VPC that does not exist only reads. */
async function proveEndpoint(cluster: Cluster) {
  const id = `vpc-${randomBytes(9).toString('hex').slice(1)}`;
  await cluster.create({
    ...ADOPTED_RESOURCE,
    metadata: {
      name: `${PREFIX}-ack-probe`,
      namespace: HOME,
      annotations: { 'services.k8s.aws/region': REGION },
    },
    spec: { aws: { nameOrID: id }, kubernetes: { group: 'ec2.services.k8s.aws', kind: VPC.kind } },
  });
  await eventually(
    'the controller to call TEARDOWN_CONFORMANCE_MOTO_PROXY, which has to be its --aws-endpoint-url',
    async () => (await calls()).some(({ ids }) => ids.includes(id)),
    60_000,
  );
  await removeOwnObjects(cluster);
}
