import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { LOG_LIMITS } from '@/lib/cli/why/read-logs';
import { connectTo } from '@/lib/cli/connect';
import { loadContext } from '@/lib/cluster/kube/kubeconfig';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { controllingOwner } from '@/lib/sandbox/objects';
import { WIDGET } from '@/lib/sandbox/platforms/catalog';
import { findingsOf } from '@/lib/server/findings';
import { folderState } from '@/lib/state/state';
import { scratchFolder } from '../../support/cli';
import { eventually } from '../../support/control-plane';
import { freePorts } from '../../support/control-plane/processes';
import { teardownOn } from '../../support/on-plane';
import { planeForFile } from '../../support/plane-for-file';
import { everything, grant } from '../../support/rbac';

const plane = planeForFile({ controllerManager: false, crossplane: false, kinds: [WIDGET], history: false });
const teardown = teardownOn(plane);

const line = (text: string) => `${new Date().toISOString()} ${text}\n`;
const failure = (namespace: string, error: string) =>
  line(
    JSON.stringify({
      level: 'error',
      msg: 'Reconciler error',
      namespace,
      name: 'blue',
      error,
      key: 'CANARY',
    }),
  );
const DENIED = 'AccessDenied: no right to DeleteWidget at postgres://app:CANARY@db/shop';

/** What the kubelet answers for the Pods of each namespace, in which one operator has one stuck Widget. */
const LOGS: Record<string, (response: ServerResponse, pod: string, query: URLSearchParams) => unknown> = {
  denied: (response, pod) =>
    response.end(
      pod === 'manager-e'
        ? line('info: the password is CANARY') + failure('denied', DENIED)
        : line('standby'),
    ),
  quiet: (response) => response.end(line('info: started')),
  crashes: (response, _, query) =>
    response.end(line(query.get('previous') === 'true' ? 'panic: nil pointer dereference' : 'info: started')),
  hangs: () => undefined,
  floods: (response) => response.end(line('x'.repeat(4000)).repeat(LOG_LIMITS.bytes / 2000)),
  unreachable: () => undefined,
  tells: () => undefined,
};

const requests: { namespace: string; pod: string; query: Record<string, string> }[] = [];
const requestsIn = (namespace: string) => requests.filter((one) => one.namespace === namespace);
let kubelet: ReturnType<typeof createServer>;

async function create(apiVersion: string, kind: string, metadata: object, rest: object = {}) {
  const { status, ...body } = rest as { status?: object };
  const made = await plane.admin.create({ apiVersion, kind, metadata, ...body } as KubeObject);
  return status ? plane.admin.patch(refOf(made), { status }, 'status') : made;
}

function node(name: string, Port: number) {
  const status = {
    addresses: [{ type: 'InternalIP', address: '127.0.0.1' }],
    daemonEndpoints: { kubeletEndpoint: { Port } },
    conditions: [{ type: 'Ready', status: 'True' }],
  };
  return create('v1', 'Node', { name }, { status });
}

async function operatorWithWidget(namespace: string) {
  await create('v1', 'Namespace', { name: namespace });
  const meta = { name: 'manager', namespace };
  const labels = { app: 'manager' };
  const spec = { serviceAccountName: 'manager', containers: [{ name: 'manager', image: 'manager' }] };
  const pods = namespace === 'denied' ? [...'abcde'] : ['a'];
  const replicas = pods.length;
  const workload = await create('apps/v1', 'Deployment', meta, {
    spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
    status: { replicas, readyReplicas: replicas },
  });
  const lastState =
    namespace === 'crashes'
      ? { terminated: { exitCode: 2, finishedAt: new Date(Date.now() + 60_000).toISOString() } }
      : {};
  const container = { name: 'manager', image: 'manager', state: { running: {} }, lastState };
  for (const suffix of pods) {
    const metadata = { name: `manager-${suffix}`, namespace, ownerReferences: [controllingOwner(workload)] };
    await create('v1', 'Pod', metadata, {
      spec: { ...spec, nodeName: namespace === 'unreachable' ? 'off' : 'on' },
      status: { phase: 'Running', containerStatuses: [container] },
    });
  }
  const renewTime = new Date().toISOString().replace('Z', '000Z');
  await create('coordination.k8s.io/v1', 'Lease', meta, {
    spec: { holderIdentity: `manager-${pods.at(-1)}_1`, renewTime },
  });
  const rbac = 'rbac.authorization.k8s.io/v1';
  await create('v1', 'ServiceAccount', meta);
  await create(rbac, 'Role', meta, {
    rules: [{ apiGroups: ['example.org'], resources: ['widgets'], verbs: ['*'] }],
  });
  await create(rbac, 'RoleBinding', meta, {
    roleRef: { kind: 'Role', name: 'manager' },
    subjects: [{ kind: 'ServiceAccount', ...meta }],
  });
  const finalizers = ['example.org/cleanup'];
  const status = namespace === 'tells' ? { error: 'AccessDenied' } : undefined;
  const widget = await create(
    WIDGET.apiVersion,
    'Widget',
    { name: 'blue', namespace, finalizers },
    { status },
  );
  await plane.admin.delete(refOf(widget));
}

beforeAll(async () => {
  kubelet = createServer(plane.serving, (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'https://127.0.0.1');
    const [, , namespace = '', pod = ''] = pathname.split('/');
    requests.push({ namespace, pod, query: Object.fromEntries(searchParams) });
    LOGS[namespace]!(response, pod, searchParams);
  });
  await once(kubelet.listen(0, '127.0.0.1'), 'listening');
  await node('on', (kubelet.address() as AddressInfo).port);
  await node('off', (await freePorts(1))[0]!);
  await Promise.all(Object.keys(LOGS).map(operatorWithWidget));
  await eventually(
    'the deletions to be overdue',
    async () => (await why('unreachable', '--no-logs')).code === 3,
  );
});
afterAll(() => void kubelet?.close().closeAllConnections());

const why = (namespace: string, ...flags: string[]) =>
  teardown.json(['why', 'widget/blue', '-n', namespace, ...flags]);

it("points to the command where it reads no log: with --no-logs, and in the server's findings", async () => {
  const { answer } = await why('denied', '--no-logs');
  const opened = await connectTo(loadContext({ kubeconfig: plane.kubeconfig }), folderState(scratchFolder()));
  const { uid } = answer.findings[0].cause;
  const served = JSON.parse(JSON.stringify(await findingsOf(opened, [uid]).finally(() => opened.close())));
  for (const [finding] of [answer.findings, served]) {
    expect(finding.code).toBe('finalizer-pending');
    expect(finding.remedies[0].consequence).toContain('"teardown why" reads');
  }
  expect((await plane.audit()).filter(({ subresource }) => subresource === 'log')).toEqual([]);
});

it("finds the cause in the leader's log, and shows no secret of it", async () => {
  const { code, answer } = await why('denied');
  expect([code, answer.caveats]).toEqual([3, []]);
  expect(answer.findings).toMatchObject([
    {
      certainty: 'likely',
      summary: expect.stringMatching(/not authorized.*from the controller's log/),
      message: DENIED.replace('CANARY', 'xxxxx'),
    },
  ]);
  const { metadata } = (await plane.admin.get(answer.findings[0].cause))!;
  expect(requests.map(({ pod }) => pod).sort()).toEqual(['manager-a', 'manager-b', 'manager-e']);
  expect(requests[0]!.query).toEqual({
    sinceTime: metadata.deletionTimestamp,
    tailLines: String(LOG_LIMITS.lines),
    limitBytes: String(LOG_LIMITS.bytes),
    timestamps: 'true',
  });
  for (const flags of [[], ['-o', 'json'], ['-o', 'html'], ['-o', 'markdown']]) {
    const { stdout, stderr } = await teardown.run(['why', 'widget/blue', '-n', 'denied', ...flags]);
    expect(stdout).toContain('AccessDenied');
    expect(stdout + stderr).not.toContain('CANARY');
  }
  expect(JSON.stringify(await why('denied', '--no-messages'))).not.toContain('DeleteWidget');
});

it('reads the last run of a container that has crashed', async () => {
  expect((await why('crashes')).answer.findings[0].message).toBe('panic: nil pointer dereference');
});

it('says that a controller has overlooked the object only if it has read the whole log', async () => {
  expect((await why('quiet')).answer.findings[0].summary).toContain('overlooked');
});

it('reads no log for an object that reports an error', async () => {
  expect((await why('tells')).answer.findings[0].message).toBe('AccessDenied');
  expect(requestsIn('tells')).toEqual([]);
});

it.each([
  ['hangs', 'it did not come in time'],
  ['unreachable', 'its kubelet does not serve it'],
  ['floods', 'it is too large'],
])('names a log that is unread, where the kubelet %s', async (namespace, reason) => {
  const { code, answer } = await why(namespace);
  expect(code).toBe(3);
  expect(answer.caveats).toEqual([expect.stringMatching(`the log of Deployment.*manager.*: ${reason}`)]);
  expect(answer.findings[0].summary).toContain('tells only its log');
  expect(answer.findings[0].remedies[0].consequence).not.toContain('teardown why');
});

it('names a log that its user may not read', async () => {
  await grant(plane, { kind: 'User', name: 'viewer' }, [everything('list', 'watch')]);
  await grant(plane, { kind: 'User', name: 'viewer' }, [{ ...everything('get'), resources: ['pods'] }]);
  const env = { KUBECONFIG: plane.kubeconfigFor('viewer') };
  const { code, stdout, stderr } = await teardown.run(['why', 'widget/blue', '-n', 'denied'], { env });
  expect(code).toBe(3);
  expect(stdout).toContain('tells only its log');
  expect(stderr).toMatch(/warning: Teardown could not read the log of Deployment.*get pods and pods\/log/);
  const asked = (await plane.audit('viewer')).filter(({ subresource }) => subresource === 'log');
  expect(asked.map((one) => one.code)).toEqual([403, 403, 403]);
});
