import { describe, expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import { withCarriedRules } from '@/lib/ecosystems';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { atOnce } from '@/lib/model/work';
import { describeFates, indexSteps } from '@/lib/plan/describe';
import { changedFates, driftOf } from '@/lib/plan/drift';
import { outline } from '@/lib/plan/outline';
import { formatSnapshot, parseSnapshot } from '@/lib/snapshot/file';
import { snapshotSource } from '@/lib/snapshot/snapshot-source';
import { takeSnapshot } from '@/lib/snapshot/take';
import { dumpSource } from '@/lib/source/dump-source';
import { dumped } from '../../support/dumped';
import { deployment, rights, rule } from '../../support/operators';

const graphOf = (...objects: KubeObject[]) => dumpSource(objects, 'test').graph;

/** Plans the first object, and checks that a snapshot of the cluster gives the same fates and blockers. */
function planOf(target: KubeObject, ...others: KubeObject[]) {
  const source = dumpSource([target, ...others], 'test');
  const snapshot = parseSnapshot(formatSnapshot(takeSnapshot(source, {})), 'a.json');
  const [plan, again] = [source, snapshotSource(snapshot, withCarriedRules(snapshot))].map(({ graph }) =>
    outline(graph, [refOf(target)]),
  );
  const gist = ({ removes, blockers }) => [
    removes.map(({ external }) => external),
    blockers.map(({ code }) => code),
  ];
  expect(gist(again!)).toEqual(gist(plan!));
  return plan!;
}
const externalOf = (...objects: Parameters<typeof planOf>) =>
  planOf(...objects).removes.find(({ ref }) => ref.uid === objects[0].metadata.uid)?.external;
const codesOf = (...objects: Parameters<typeof planOf>) =>
  planOf(...objects).blockers.map(({ code }) => code);
const ownedBy = (owner: KubeObject) => ({ ownerReferences: [refOf(owner)] });

const CAPI = 'cluster.x-k8s.io';
const ACK = 'rds.services.k8s.aws';
const KCC = 'cnrm.cloud.google.com';

it.for([
  ['v1 Service', [], { spec: { type: 'LoadBalancer' } }, 'destroyed'],
  ['v1 Service', [], { spec: { type: 'ClusterIP' } }, undefined],
  ['networking.k8s.io/v1 Ingress', ['ingress.k8s.aws/resources'], {}, 'destroyed'],
  ['networking.k8s.io/v1 Ingress', ['networking.gke.io/ingress-finalizer-V2'], {}, 'destroyed'],
  [
    'networking.k8s.io/v1 Ingress',
    [],
    { status: { loadBalancer: { ingress: [{ ip: '10.0.0.1' }] } } },
    undefined,
  ],
  ['gateway.networking.k8s.io/v1 Gateway', ['gateway.k8s.aws/alb'], {}, 'destroyed'],
  [`infrastructure.${CAPI}/v1beta2 AWSMachine`, [`awsmachine.infrastructure.${CAPI}`], {}, 'destroyed'],
  [`controlplane.${CAPI}/v1beta2 AWSManagedControlPlane`, [], {}, 'destroyed'],
  [`infrastructure.${CAPI}/v1beta2 AWSMachineTemplate`, [], {}, undefined],
  [`${CAPI}/v1beta2 MachineSet`, [`${CAPI}/machineset`], {}, undefined],
  ['example.com/v1 Widget', ['example.com/cleanup'], {}, 'unknown'],
  ['example.com/v1 Widget', ['foregroundDeletion'], {}, undefined],
  ['v1 ConfigMap', ['example.com/cleanup'], {}, 'unknown'],
  ['v1 Pod', ['batch.kubernetes.io/job-tracking'], {}, undefined],
  ['keda.sh/v1alpha1 ScaledObject', ['finalizer.keda.sh'], {}, undefined],
  ['kafka.strimzi.io/v1beta2 KafkaTopic', ['strimzi.io/topic-operator'], {}, 'destroyed'],
  ['longhorn.io/v1beta2 Volume', ['longhorn.io'], {}, 'unknown'],
  [
    'argoproj.io/v1alpha1 Application',
    ['resources-finalizer.argocd.argoproj.io'],
    { spec: { destination: { name: 'far' } } },
    'unknown',
  ],
] as const)('%s with the finalizers %j and %j has the fate %s', ([type, finalizers, fields, fate]) => {
  expect(externalOf(dumped(type, 'shop/it', { finalizers: [...finalizers] }, fields))?.fate).toBe(fate);
});

it('counts a Karpenter instance once, whether its Node goes alone or with its NodeClaim', () => {
  const [finalizers, providerID] = [['karpenter.sh/termination'], 'aws:///a/i-1'];
  const claim = dumped('karpenter.sh/v1 NodeClaim', 'claim', { finalizers }, { status: { providerID } });
  const node = dumped('v1 Node', 'node', { finalizers, ...ownedBy(claim) }, { spec: { providerID } });
  for (const { removes } of [planOf(claim, node), planOf(node, claim)])
    expect(describeFates(removes)).toBe('1 cloud resource destroyed and 0 kept');
});

describe('a VolumeSnapshot', () => {
  const API = 'snapshot.storage.k8s.io/v1';
  const snapshot = dumped(
    `${API} VolumeSnapshot`,
    'shop/backup',
    {},
    { status: { boundVolumeSnapshotContentName: 'content' } },
  );
  const content = (deletionPolicy: string, uid = snapshot.metadata.uid) =>
    dumped(
      `${API} VolumeSnapshotContent`,
      'content',
      {},
      {
        spec: { deletionPolicy, volumeSnapshotRef: { ...refOf(snapshot), uid } },
        status: { snapshotHandle: 'snap-1' },
      },
    );

  it.for([
    [content('Delete'), 2, '1 cloud resource destroyed (1 with data) and 0 kept'],
    [content('Retain'), 1, '0 cloud resources destroyed and 1 kept'],
    [content('Delete', 'another'), 1, '0 cloud resources destroyed and 0 kept'],
  ] as const)('takes its content only if that says Delete and points back (%#)', ([bound, steps, totals]) => {
    const { removes, blockers } = planOf(snapshot, bound);
    expect([removes.length, describeFates(removes), blockers]).toEqual([steps, totals, []]);
  });

  it('whose content was not read has an unknown fate', () => {
    expect(externalOf(snapshot)?.fate).toBe('unknown');
  });
});

describe('protection', () => {
  const alb = (value: string) => ({
    finalizers: ['ingress.k8s.aws/resources'],
    annotations: {
      'alb.ingress.kubernetes.io/load-balancer-attributes': `idle_timeout.timeout_seconds=60, ${value}`,
    },
  });

  it.for([
    ['dynamodb.services.k8s.aws/v1alpha1 Table', {}, { deletionProtectionEnabled: true }, true],
    [`sql.${KCC}/v1beta1 SQLInstance`, {}, { settings: { deletionProtectionEnabled: true } }, true],
    [`bigtable.${KCC}/v1beta1 BigtableTable`, {}, { deletionProtection: 'UNPROTECTED' }, false],
    ['networking.k8s.io/v1 Ingress', alb('deletion_protection.enabled=true'), {}, true],
    ['networking.k8s.io/v1 Ingress', alb('deletion_protection.enabled=false'), {}, false],
  ] as const)('of %s with %j and %j blocks: %s', ([type, metadata, spec, blocks]) => {
    expect(codesOf(dumped(type, 'shop/it', metadata, { spec }))).toEqual(
      blocks ? ['deletion-protection'] : [],
    );
  });

  it('does not block what its Namespace keeps', () => {
    const home = dumped('v1 Namespace', 'shop', { annotations: { [`${ACK}/deletion-policy`]: 'retain' } });
    const db = dumped(`${ACK}/v1alpha1 DBInstance`, 'shop/db', {}, { spec: { deletionProtection: true } });
    expect([codesOf(db), codesOf(db, home)]).toEqual([['deletion-protection'], []]);
  });
});

it.for([
  [{}, false],
  [{ [`${ACK}/skip-final-snapshot`]: 'false' }, true],
] as const)(
  'an ACK database with the annotations %j takes a final snapshot: %s',
  ([annotations, finalSnapshot]) => {
    expect(externalOf(dumped(`${ACK}/v1alpha1 DBInstance`, 'shop/db', { annotations }))).toMatchObject({
      holdsData: true,
      finalSnapshot,
    });
  },
);

it('warns of what Azure Service Operator detaches inside a resource group that it deletes', () => {
  const finalizers = ['serviceoperator.azure.com/finalizer'];
  const annotations = { 'serviceoperator.azure.com/reconcile-policy': 'detach-on-delete' };
  const group = dumped('resources.azure.com/v1api20200601 ResourceGroup', 'shop/all', { finalizers });
  const files = dumped('storage.azure.com/v1api20230101 StorageAccount', 'shop/files', {
    finalizers,
    annotations,
    ...ownedBy(group),
  });
  expect(planOf(group, files).warnings).toContainEqual(
    expect.objectContaining({
      code: 'kept-inside-destroyed',
      subject: expect.objectContaining({ name: 'files' }),
    }),
  );
});

describe('a pause', () => {
  const cluster = (name: string, paused: boolean) =>
    dumped(`${CAPI}/v1beta1 Cluster`, name, { finalizers: [`cluster.${CAPI}`] }, { spec: { paused } });
  const machine = (metadata = {}) =>
    dumped(`${CAPI}/v1beta1 Machine`, 'shop/m', {
      finalizers: [`machine.${CAPI}`],
      labels: { [`${CAPI}/cluster-name`]: 'blue' },
      ...metadata,
    });

  it('of Cluster API is an annotation with any value, or comes from the Cluster', () => {
    expect(codesOf(machine({ annotations: { [`${CAPI}/paused`]: '' } }))).toEqual(['paused']);
    expect(codesOf(machine(), cluster('shop/blue', true))).toEqual(['paused']);
    expect(
      codesOf(machine(), cluster('shop/blue', false), cluster('shop/red', true), cluster('far/blue', true)),
    ).toEqual([]);
  });

  it('of a Cluster that goes too is one blocker', () => {
    const blue = cluster('shop/blue', true);
    expect(codesOf(blue, machine(ownedBy(blue)))).toEqual(['paused']);
  });

  it('of a rollout does not block', () => {
    const metadata = { finalizers: [`${CAPI}/machinedeployment`] };
    expect(
      codesOf(dumped(`${CAPI}/v1beta1 MachineDeployment`, 'shop/md', metadata, { spec: { paused: true } })),
    ).toEqual([]);
  });

  it('of the Cluster is the cause of a stuck Machine', () => {
    const graph = graphOf(machine({ deletionTimestamp: '2026-01-01T00:00:00Z' }), cluster('shop/blue', true));
    expect(diagnose(graph, { now: Date.parse('2026-01-02T00:00:00Z') })).toMatchObject([
      { code: 'paused', cause: { name: 'blue' } },
    ]);
  });

  it.for([
    ['Paused', undefined, undefined, true],
    [undefined, 'Paused', undefined, true],
    [undefined, undefined, 'Paused', true],
    ['Reconciling', 'Paused', 'Paused', false],
    [undefined, 'Reconciling', 'Paused', false],
  ] as const)(
    'of Config Connector with %s on the object, %s on its context and %s overall holds: %s',
    ([own, context, overall, holds]) => {
      const annotations = own && { [`${KCC}/actuation-mode`]: own };
      const objects = [
        dumped(`storage.${KCC}/v1beta1 StorageBucket`, 'shop/b', {
          finalizers: [`${KCC}/finalizer`],
          annotations,
        }),
        dumped(
          `core.${KCC}/v1beta1 ConfigConnectorContext`,
          'shop/c',
          {},
          { spec: { actuationMode: context } },
        ),
        dumped(`core.${KCC}/v1beta1 ConfigConnector`, 'c', {}, { spec: { actuationMode: overall } }),
      ] as const;
      expect(codesOf(...objects)).toEqual(holds ? ['paused'] : []);
    },
  );
});

describe('after the review', () => {
  const home = dumped('v1 Namespace', 'shop');
  const service = (type: string) => dumped('v1 Service', 'shop/front', {}, { spec: { type } });
  const widget = (...finalizers: string[]) => dumped('example.com/v1 Widget', 'shop/w', { finalizers });

  it.for([[[]], [[service('ClusterIP')]]])('a new load balancer stops the run (%#)', ([before]) => {
    const steps = indexSteps(planOf(home, ...before!).removes);
    const { blockers } = atOnce(driftOf(graphOf(home, service('LoadBalancer')), [refOf(home)], steps));
    expect(blockers).toMatchObject([{ code: 'grown', subject: { name: 'front' } }]);
  });

  it('a new unexplained finalizer is a changed fate, and one that has gone is not', () => {
    const [held, free] = [widget('example.com/cleanup'), widget()];
    expect(atOnce(changedFates(graphOf(held), planOf(free).removes))).toMatchObject([{ code: 'grown' }]);
    expect(atOnce(changedFates(graphOf(free), planOf(held).removes))).toEqual([]);
  });
});

it('keeps no other value from the fields and annotations that it compares', () => {
  const annotations = {
    'alb.ingress.kubernetes.io/load-balancer-attributes': 'deletion_protection.enabled=true,token=MARKER',
    [`${CAPI}/paused`]: 'MARKER',
  };
  const metadata = { annotations, finalizers: ['ingress.k8s.aws/resources'] };
  const objects = [
    dumped('networking.k8s.io/v1 Ingress', 'shop/web', metadata, {
      spec: { rules: [{ http: { paths: [{ path: '/MARKER' }] } }] },
    }),
    dumped('v1 Service', 'shop/front', metadata, { spec: { type: 'LoadBalancer', externalName: 'MARKER' } }),
    dumped(`infrastructure.${CAPI}/v1beta2 AWSMachine`, 'shop/m', metadata, { spec: { userData: 'MARKER' } }),
    dumped(
      'rds.aws.upbound.io/v1beta3 Instance',
      'db',
      {},
      { spec: { forProvider: { finalSnapshotIdentifier: 'MARKER' } } },
    ),
  ];
  const source = dumpSource(objects, 'test');
  const plan = outline(source.graph, objects.map(refOf));
  expect(describeFates(plan.removes)).toBe('4 cloud resources destroyed (1 with data) and 0 kept');
  expect(JSON.stringify([plan, takeSnapshot(source, {})])).not.toContain('MARKER');
});

it.for([
  ['shop', [], 'kept'],
  ['shop', ['ack'], 'kept'],
  ['shop', ['shop/ack', 'blog/ack'], 'kept'],
  ['shop', ['shop/ack'], 'destroyed'],
  ['kube-system', ['ack'], 'destroyed'],
] as const)(
  'by the retain default of %s, under an ACK controller with the roles %j, it is %s',
  ([namespace, roles, fate]) => {
    const home = dumped('v1 Namespace', namespace, { annotations: { [`${ACK}/deletion-policy`]: 'retain' } });
    const database = dumped(`${ACK}/v1alpha1 DBInstance`, `${namespace}/db`, {
      finalizers: [`finalizers.${ACK}/DBInstance`],
    });
    const controller = deployment('ack-system/rds');
    const granted = roles.flatMap((role) => rights(role, controller, [rule(ACK, ['dbinstances'])]));
    expect(externalOf(database, home, controller, ...granted)?.fate).toBe(fate);
  },
);

describe('an ACK controller with rights everywhere', () => {
  const home = dumped('v1 Namespace', 'shop', { annotations: { [`${ACK}/deletion-policy`]: 'retain' } });
  const database = dumped(`${ACK}/v1alpha1 DBInstance`, 'shop/db', {
    finalizers: [`finalizers.${ACK}/DBInstance`],
  });
  function installed(place: string, args: string[], variable?: object) {
    const env = variable && [{ name: 'SCOPE', ...variable }];
    const controller = deployment(place, { containers: [{ name: 'controller', args, env }] });
    return [controller, ...rights(controller.metadata.name, controller, [rule(ACK, ['dbinstances'])])];
  }
  const BY_VARIABLE = ['--watch-namespace', '$(SCOPE)'];

  it.for([
    [['--watch-namespace=shop'], undefined, 'destroyed'],
    [['--watch-namespace', 'shop,blog'], undefined, 'kept'],
    [BY_VARIABLE, { value: 'shop' }, 'destroyed'],
    [BY_VARIABLE, {}, 'kept'],
    [[...BY_VARIABLE, '--watch-namespace=shop'], {}, 'destroyed'],
    [BY_VARIABLE, { valueFrom: { fieldRef: { fieldPath: 'metadata.namespace' } } }, 'destroyed'],
    [BY_VARIABLE, { valueFrom: { configMapKeyRef: { name: 'settings', key: 'scope' } } }, 'unknown'],
    [BY_VARIABLE, undefined, 'unknown'],
  ] as [string[], object | undefined, string][])(
    'that is started with %j and %j leaves what its Namespace retains %s',
    ([args, variable, fate]) => {
      expect(externalOf(database, home, ...installed('shop/rds', args, variable))?.fate).toBe(fate);
    },
  );

  it.for([
    ['shop', ['outside-user']],
    ['blog', []],
    // No such namespace was seen, so the word may have a meaning of its own.
    ['all', ['outside-user']],
  ] as const)('that watches %s has the blockers %j for the sake of shop', ([watched, codes]) => {
    const [controller, ...granted] = installed('ack-system/rds', [`--watch-namespace=${watched}`]);
    expect(codesOf(controller!, ...granted, database, home, dumped('v1 Namespace', 'blog'))).toEqual(codes);
  });

  it('has nothing kept of its arguments but the names of namespaces', () => {
    const args = ['--token=marker', ...BY_VARIABLE];
    const source = dumpSource(installed('shop/rds', args, { value: 'marker:secret' }), 'test');
    expect(JSON.stringify(takeSnapshot(source, {}))).not.toContain('marker');
  });
});
