import { refOf } from '@/lib/model/kube-object';
import { eventually } from '../../../support/control-plane/eventually';
import { rule } from '../../../support/operators';
import { admin, until } from '../../support/cluster';
import { PREFIX } from '../../support/settings';
import { CLUSTER_ROLE, CLUSTER_ROLE_BINDING, NAMESPACE } from './kinds';

const name = `${PREFIX}-ack-controller`;

/**
 * Creates the Deployment that a controller would have if it ran in the cluster, and marks its Pod as ready. It has rights in
 * every namespace, so only its arguments show what it watches.
 */
export async function createWorkload(watchNamespace: string) {
  const metadata = { name, namespace: name };
  await admin.create({ ...NAMESPACE, metadata: { name } });
  await admin.create({ apiVersion: 'v1', kind: 'ServiceAccount', metadata });
  await admin.create({
    ...CLUSTER_ROLE,
    metadata: { name },
    rules: [rule('ec2.services.k8s.aws', ['vpcs'])],
  });
  await admin.create({
    ...CLUSTER_ROLE_BINDING,
    metadata: { name },
    roleRef: { kind: CLUSTER_ROLE.kind, name },
    subjects: [{ kind: 'ServiceAccount', ...metadata }],
  });

  const container = {
    name: 'controller',
    image: 'example.org/controller',
    args: ['--watch-namespace', '$(ACK_WATCH_NAMESPACE)'],
    env: [{ name: 'ACK_WATCH_NAMESPACE', value: watchNamespace }],
  };
  const labels = { app: name };
  const template = {
    metadata: { labels },
    spec: { schedulerName: `${PREFIX}-nobody`, serviceAccountName: name, containers: [container] },
  };
  const deployment = await admin.create({
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata,
    spec: { selector: { matchLabels: labels }, template },
  });
  const pod = await eventually(
    'its Pod',
    async () => (await admin.list({ apiVersion: 'v1', kind: 'Pod' }, name))[0],
  );
  const status = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] };
  await admin.patch(refOf(pod), { status }, 'status');
  await until(deployment, 'to be ready', (live) => (live.status as { readyReplicas?: number }).readyReplicas);
}
