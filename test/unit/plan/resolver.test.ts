import { describe, expect, it } from 'vitest';
import { describeFinalizer } from '@/lib/diagnose/finalizers/describe-finalizer';
import { resolverOf } from '@/lib/graph/controllers/resolver';
import type { KubeObject } from '@/lib/model/kube-object';
import { dumpSource } from '@/lib/source/dump-source';
import { dumped } from '../../support/dumped';
import { definition, deployment, finalized, rights, rule } from '../../support/operators';

const widget = finalized('example.com/v1 Widget', 'team-a/w1');
const operator = deployment('ops/operator');
const other = deployment('tools/other');
const onWidgets = [rule('example.com', ['widgets'])];
const onServices = [rule('', ['services'])];

function controllerOf(object: KubeObject, ...rest: KubeObject[]) {
  const { graph } = dumpSource([object, ...rest], 'test');
  const resource = graph.get(object.metadata.uid!)!;
  const finalizer = object.metadata.finalizers![0]!;
  const { workloads, evidence, isGuess = false } = resolverOf(graph).resolve(resource, finalizer);
  const names = workloads.map(({ ref }) => `${ref.namespace}/${ref.name}`);
  return { names, evidence, isGuess, described: describeFinalizer(graph, resource, finalizer) };
}

describe('by RBAC', () => {
  it('finds the workload that may update the kind by name, and findings name the same one', () => {
    expect(controllerOf(widget, operator, other, ...rights('op', operator, onWidgets))).toMatchObject({
      names: ['ops/operator'],
      evidence: 'rbac',
      isGuess: false,
      described: { state: 'running', controller: { name: 'operator' } },
    });
  });

  it.for([
    ['a wildcard', rights('all', other, [rule('*', ['*'], ['*'])])],
    [
      'the right to read',
      rights('read', other, [rule('example.com', ['widgets'], ['get', 'list', 'watch'])]),
    ],
    ['the role edit, which takes in every kind', rights('edit', other, onWidgets)],
    ['a role in another namespace', rights('team-b/op', other, onWidgets)],
    ['a role for one object', rights('one', other, [{ ...onWidgets[0], resourceNames: ['w9'] }])],
    ['the same plural in another group', rights('op', other, [rule('example.org', ['widgets'])])],
  ] as const)('is not led by %s', ([, granted]) => {
    expect(controllerOf(widget, other, ...granted).names).toEqual([]);
  });

  it('only guesses from a role for the whole group', () => {
    const granted = rights('op', operator, [rule('example.com', ['*'])]);
    expect(controllerOf(widget, operator, ...granted)).toMatchObject({
      names: ['ops/operator'],
      isGuess: true,
    });
  });

  it('tells the controller from one that only edits the kind', () => {
    const own = rights('op', operator, [rule('example.com', ['widgets', 'widgets/status'])]);
    expect(controllerOf(widget, operator, other, ...own, ...rights('ed', other, onWidgets)).names).toEqual([
      'ops/operator',
    ]);
  });

  it('prefers whoever added the finalizer, though that has only a wildcard', () => {
    const added = finalized('example.com/v1 Widget', 'team-a/w1', 'backup.io/hold', 'other');
    const granted = [
      ...rights('op', operator, onWidgets),
      ...rights('all', other, [rule('*', ['*'], ['*'])]),
    ];
    expect(controllerOf(added, operator, other, ...granted).names).toEqual(['tools/other']);
  });

  it("does not give a cloud's finalizer to an operator that happens to update Services", () => {
    const granted = [other, ...rights('op', other, onServices)];
    const known = finalized('v1 Service', 'shop/web', 'service.kubernetes.io/load-balancer-cleanup');
    expect(controllerOf(known, ...granted).names).toEqual([]);
    const unknown = finalized('v1 Service', 'shop/web', 'cloud.example/lb', 'cloud-lb');
    expect(controllerOf(unknown, ...granted)).toMatchObject({
      isGuess: true,
      described: { state: 'unknown' },
    });
  });
});

describe('with no RBAC to go by', () => {
  it('finds the binary that added the finalizer', () => {
    const added = finalized('example.com/v1 Widget', 'team-a/w1', undefined, 'widgetd');
    const named = deployment('ops/x', { containers: [{ name: 'widgetd' }] });
    expect(controllerOf(added, named, other)).toMatchObject({ names: ['ops/x'], evidence: 'field-manager' });
  });

  it('finds the holder of the leader Lease, and not a workload with a shorter name', () => {
    const spec = { holderIdentity: 'operator-extra-7c9d8f6b54-x2m4q_9aef1ba6' };
    const lease = dumped('coordination.k8s.io/v1 Lease', 'ops/80807133.example.com', {}, { spec });
    expect(controllerOf(widget, operator, deployment('ops/operator-extra'), lease)).toMatchObject({
      names: ['ops/operator-extra'],
      evidence: 'lease',
    });
  });

  it('finds the workload of the release that brought the CRD', () => {
    const annotations = { 'meta.helm.sh/release-name': 'w', 'meta.helm.sh/release-namespace': 'ops' };
    const shipped = [definition('Widget', { annotations }), deployment('ops/x', {}, { annotations })];
    expect(controllerOf(widget, other, ...shipped)).toMatchObject({ names: ['ops/x'], evidence: 'release' });
  });
});

describe('by the catalogue', () => {
  const topic = finalized(
    'kafka.strimzi.io/v1beta2 KafkaTopic',
    'tenant-a/orders',
    'strimzi.io/topic-operator',
  );
  const theirs = deployment('tenant-b/audit-entity-operator');

  it('lets an operator answer only for the namespace that it serves', () => {
    expect(controllerOf(topic, theirs, deployment('tenant-a/events-entity-operator')).names).toEqual([
      'tenant-a/events-entity-operator',
    ]);
    expect(controllerOf(topic, theirs, other)).toMatchObject({
      names: [],
      described: { state: 'not-found' },
    });
  });

  it('falls back on RBAC for an operator that was installed under another name', () => {
    const ingress = finalized(
      'networking.k8s.io/v1 Ingress',
      'shop/web',
      'ingress.k8s.aws/resources',
      'controller',
    );
    const renamed = deployment('edge/alb');
    const granted = rights('alb', renamed, [
      rule('networking.k8s.io', ['ingresses']),
      rule('elbv2.k8s.aws', ['targetgroupbindings']),
    ]);
    expect(controllerOf(ingress, renamed, other, ...granted).names).toEqual(['edge/alb']);
  });
});
