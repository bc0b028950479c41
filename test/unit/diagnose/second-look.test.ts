import { expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import type { KubeObject } from '@/lib/model/kube-object';
import { throughFile } from '../snapshot/support';
import { core, object, ownedBy, withMeta } from './objects';
import {
  bundleOf,
  going,
  goingNamespace,
  HOUR,
  operator,
  unready,
  webhook,
  type Report,
} from './reports/cluster';

/** The summary and the first remedy, on which a dump and its snapshot agree. */
function answerFor(objects: KubeObject[], logs?: Report['logs']): string {
  const bundle = bundleOf({ objects: () => objects, logs });
  const [fromDump, fromSnapshot] = [bundle, throughFile(bundle)].map(({ graph, clock }) => {
    const [finding] = diagnose(graph, { now: clock.now() });
    return `${finding?.summary} ${finding?.remedies[0]?.title}. ${finding?.remedies[0]?.consequence}`;
  });
  expect(fromSnapshot).toBe(fromDump);
  return fromDump!;
}

const RIGHTS = { 'acme.io': ['widgets'] };
const manager = operator('acme/manager', RIGHTS);
const widget = (rest?: object) => going('acme.io/v1', 'Widget', 'shop/blue', 'acme.io/cleanup', rest);

it('blames what holds a class only while its controller is there', () => {
  const api = 'gateway.networking.k8s.io/v1';
  const objects = [
    going(api, 'GatewayClass', 'edge', 'gateway-exists-finalizer.gateway.networking.k8s.io', {
      spec: { controllerName: 'acme.io/gateway' },
    }),
    object(api, 'Gateway', 'shop/front', { spec: { gatewayClassName: 'edge' } }),
    withMeta(object('apps/v1', 'Deployment', 'acme/proxy'), {
      labels: { 'acme.io/owning-gateway-name': 'front' },
    }),
  ];
  expect(answerFor(objects)).toMatch(/likely uninstalled.*Remove the finalizer if its controller is gone/);
  const controller = operator('acme/manager', { 'gateway.networking.k8s.io': ['gatewayclasses'] });
  expect(answerFor([...objects, ...controller])).toMatch(/is held by Gateway\/front/);
});

it('does not advise restoring the Secret of a server that is going', () => {
  const lacking = (server: KubeObject) => [
    ...manager,
    server,
    ownedBy(server, unready(widget(), 'Failed', 'Secret "east-kubeconfig" not found')),
  ];
  expect(answerFor(lacking(going('acme.io/v1', 'Cluster', 'shop/east', 'acme.io/cleanup')))).toMatch(
    /server has likely gone first.*then remove the finalizer/,
  );
  expect(answerFor(lacking(object('acme.io/v1', 'Cluster', 'shop/east')))).toMatch(/Restore Secret/);
});

it('restores an account with its binding, unless that is still there', () => {
  const objects = [...manager, unready(widget(), 'Failed', 'serviceaccounts "deployer" not found')];
  expect(answerFor(objects)).toMatch(/Restore ServiceAccount.*with its role and binding/);
  const binding = object('rbac.authorization.k8s.io/v1', 'RoleBinding', 'shop/deployer', {
    roleRef: { kind: 'ClusterRole', name: 'edit' },
    subjects: [{ kind: 'ServiceAccount', name: 'deployer' }],
  });
  expect(answerFor([...objects, binding])).not.toMatch(/with its role/);
});

it('sees that the account in a spec went with its namespace', () => {
  const objects = [...manager, goingNamespace('shop'), widget({ spec: { serviceAccountName: 'manager' } })];
  expect(answerFor(objects)).toMatch(/spec.serviceAccountName seems to be gone.*cannot be made again/);
  expect(answerFor([...objects, core('ServiceAccount', 'shop/manager')])).not.toMatch(/serviceAccountName/);
});

it('ties a fault in the code to the pending cleanup, but not a setting that is rejected', () => {
  const objects = [
    ...operator('acme/manager', RIGHTS, { state: { waiting: { reason: 'CrashLoopBackOff' } } }),
    webhook('widgets.acme.io', 'acme/manager', 'acme.io', ['widgets']),
    widget(),
  ];
  expect(answerFor(objects, { 'acme/manager': ['panic: runtime error: index out of range [0]'] })).toMatch(
    /panics on the cleanup of this very object.*failurePolicy to Ignore/,
  );
  expect(answerFor(objects, { 'acme/manager': ['panic: REGION is not set'] })).not.toMatch(/very object/);
});

it('says that an object has failed ever since it was made', () => {
  const failedAt = (secondsAgo: number) => [...manager, unready(widget(), 'Failed', 'Code: 403', secondsAgo)];
  expect(answerFor(failedAt(24 * HOUR - 5))).toMatch(/not authorized.*likely never created/);
  expect(answerFor(failedAt(5 * HOUR))).not.toMatch(/never created/);
});

it('reads a bare 403 as "not found" if the parent is gone, but not an expired token', () => {
  const other = object('acme.io/v1', 'Server', 'shop/west');
  const refused = (message: string, name: string) => [
    ...manager,
    other,
    unready(widget({ spec: { serverRef: { name } } }), 'Failed', message),
  ];
  expect(answerFor(refused('Error 403', 'east'))).toMatch(/Server\/east.*likely went with it.*Confirm/);
  expect(answerFor(refused('Error 403', 'west'))).toMatch(/not authorized/);
  expect(answerFor(refused('Error 403: token has expired', 'east'))).toMatch(/not authorized/);
});

it('expects no answer from the server of an owner that is going', () => {
  const server = going('acme.io/v1', 'Cluster', 'shop/east', 'acme.io/cleanup');
  const stuck = ownedBy(
    server,
    unready(widget(), 'Failed', 'dial tcp: lookup east.example.org: no such host'),
  );
  expect(answerFor([...manager, server, stuck])).toMatch(/Cluster\/east.*being deleted too.*Confirm/);
});
