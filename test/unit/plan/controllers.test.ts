import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { dumped, planAmong, under } from '../../support/dumped';
import { definition, deployment, finalized, rights, rule } from '../../support/operators';
import { stepNamed } from '../../support/order';

const namespace = (name: string) => dumped('v1 Namespace', name);
const [ops, teamA, teamB] = [namespace('ops'), namespace('team-a'), namespace('team-b')];
const widget = finalized('example.com/v1 Widget', 'team-a/w1');
const token = dumped('v1 Secret', 'ops/token');
const account = dumped('v1 ServiceAccount', 'ops/operator');
const operator = deployment('ops/operator', {
  containers: [{ envFrom: [{ secretRef: { name: 'token' } }] }],
});
const onWidgets = [rule('example.com', ['widgets', 'gadgets'])];
const [role, binding] = rights('manager', operator, onWidgets);
const installed = [ops, teamA, teamB, widget, token, account, operator, role, binding];

const blockedBy = ({ blockers }: ReturnType<typeof planAmong>) =>
  blockers.map(({ code, cause }) => `${code} ${cause?.name}`);

function webhook(failurePolicy: string): [KubeObject, KubeObject, KubeObject] {
  const rules = [{ operations: ['UPDATE'], apiGroups: ['example.com'], resources: ['widgets'] }];
  const clientConfig = { service: { name: 'hook', namespace: 'ops' } };
  return [
    dumped(
      'admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration',
      'check',
      {},
      {
        webhooks: [{ name: 'check.example.com', failurePolicy, clientConfig, rules }],
      },
    ),
    dumped('v1 Service', 'ops/hook', {}, { spec: { selector: { run: 'server' } } }),
    deployment('ops/server'),
  ];
}

describe('a controller', () => {
  it('outlives what it finalizes, and so does all that it needs', () => {
    const rest = [...webhook('Fail'), definition('Gadget')];
    const needed = [operator, token, account, role, binding, ...rest];
    const plan = planAmong([...installed, ...rest], [...needed, widget]);
    expect(plan.blockers).toEqual([]);
    for (const { kind, metadata } of needed) expect(plan).toRemoveInOrder('w1', `${kind}/${metadata.name}`);
    expect(plan).toRemoveInOrder('check', 'Service/hook');
    expect(plan).toRemoveInOrder('Deployment/operator', 'token');
  });

  it.for([operator, ops, role, binding])(
    'blocks the removal of its $kind while an object outside needs it',
    (target) => {
      const { blockers } = planAmong(installed, [target]);
      expect(blockers).toMatchObject([
        { code: 'outside-user', include: { name: 'w1' }, override: 'references' },
      ]);
    },
  );

  it('outlives a built-in object in its own namespace', () => {
    const map = finalized('v1 ConfigMap', 'ops/zone');
    const granted = rights('maps', operator, [rule('', ['configmaps'])]);
    const plan = planAmong([ops, map, operator, account, ...granted], [ops]);
    expect(plan.blockers).toEqual([]);
    expect(stepNamed(plan, 'zone').method).toBe('delete');
    expect(plan).toRemoveInOrder('zone', 'ops');
  });

  it('goes with the object that owns it and carries its finalizer', () => {
    const owned = deployment('team-a/operator', {}, under(widget));
    const plan = planAmong([teamA, widget, owned, ...rights('team-a/op', owned, onWidgets)], [teamA]);
    expect(plan.blockers).toEqual([]);
    expect(plan).toRemoveInOrder('w1', 'Deployment/operator');
  });

  it("may lose its rights in one team's namespace while another team has objects", () => {
    const granted = [
      ...rights('team-a/op', operator, onWidgets),
      ...rights('team-b/op', operator, onWidgets),
    ];
    const plan = planAmong([ops, teamA, teamB, widget, operator, ...granted], [teamB]);
    expect([...plan.blockers, ...plan.warnings]).toEqual([]);
  });

  it('may lose one of two bindings that give the same right, but not both', () => {
    const [, second] = rights('second', operator, onWidgets);
    const objects = [...installed, ...rights('second', operator, onWidgets)];
    expect(blockedBy(planAmong(objects, [binding]))).toEqual([]);
    expect(blockedBy(planAmong(objects, [binding, second]))).toEqual(['outside-user w1']);
  });

  it('that is one of two candidates is only warned of, unless both go', () => {
    const twin = deployment('team-b/twin');
    const objects = [...installed, twin, ...rights('twin', twin, onWidgets)];
    expect(planAmong(objects, [twin])).toMatchObject({ blockers: [], warnings: [{ cause: { name: 'w1' } }] });
    expect(blockedBy(planAmong(objects, [twin, operator]))).toEqual(['outside-user w1']);
  });

  it('needs the role from which its own is aggregated', () => {
    const aggregationRule = { clusterRoleSelectors: [{ matchLabels: { to: 'manager' } }] };
    const source = dumped(
      'rbac.authorization.k8s.io/v1 ClusterRole',
      'part',
      { labels: { to: 'manager' } },
      { rules: onWidgets },
    );
    const objects = [widget, operator, { ...role, aggregationRule }, binding, source];
    expect(blockedBy(planAmong(objects, [source]))).toEqual(['outside-user w1']);
  });
});

describe("a webhook's server", () => {
  it('cannot go while the API server would refuse requests without it', () => {
    const [configuration, service, server] = webhook('Fail');
    const objects = [ops, configuration, service, server];
    for (const target of [ops, service, server])
      expect(blockedBy(planAmong(objects, [target]))).toEqual(['outside-user check']);
    expect(planAmong(objects, [ops, configuration])).toRemoveInOrder('check', 'ops');
    expect(planAmong([ops, ...webhook('Ignore')], [ops]).blockers).toEqual([]);
  });
});

describe('what a Pod needs', () => {
  const secret = dumped('v1 Secret', 'ops/s');
  const uses = {
    'a volume': { volumes: [{ secret: { secretName: 's' } }] },
    'a projected volume': { volumes: [{ projected: { sources: [{ secret: { name: 's' } }] } }] },
    'a variable of an init container': {
      initContainers: [{ env: [{ valueFrom: { secretKeyRef: { name: 's' } } }] }],
    },
  };
  const pod = (spec: object, phase = 'Running') =>
    dumped('v1 Pod', 'ops/web', {}, { spec, status: { phase } });

  it.for(Object.entries(uses))('is held by %s, in a Pod or a template', ([, spec]) => {
    const job = dumped(
      'batch/v1 CronJob',
      'ops/web',
      {},
      { spec: { jobTemplate: { spec: { template: { spec } } } } },
    );
    for (const user of [pod(spec), deployment('ops/web', spec), job])
      expect(blockedBy(planAmong([secret, user], [secret]))).toEqual(['outside-user web']);
  });

  it('is not held by a Pod that has finished, or that can do without', () => {
    expect(planAmong([secret, pod(uses['a volume'], 'Succeeded')], [secret]).blockers).toEqual([]);
    const optional = pod({ volumes: [{ secret: { secretName: 's', optional: true } }] });
    expect(planAmong([secret, optional], [secret])).toMatchObject({
      blockers: [],
      warnings: [{ cause: { name: 'web' } }],
    });
  });

  it('is told of once for a workload and its Pods, with all that they need', () => {
    const spec = { ...uses['a volume'], serviceAccountName: 'operator' };
    const web = deployment('ops/web', spec);
    const pods = ['a', 'b'].map((name) => dumped('v1 Pod', `ops/${name}`, under(web), { spec }));
    const { blockers } = planAmong([secret, account, web, ...pods], [secret, account]);
    expect(blockers).toMatchObject([{ cause: { name: 'web' } }]);
    expect(String(blockers[0]!.message)).toMatch(/Secret\/s.*ServiceAccount\/operator/);
  });

  it('goes with the same owner, or the same namespace, without a word', () => {
    const owned = [
      dumped('v1 Secret', 'team-a/s', under(widget)),
      deployment('team-a/web', uses['a volume'], under(widget)),
    ];
    expect(planAmong([teamA, widget, ...owned], [widget])).toMatchObject({ blockers: [] });
    const swept = planAmong([ops, secret, deployment('ops/web', uses['a volume'])], [ops]);
    expect(swept).toMatchObject({ blockers: [], warnings: [] });
    expect(new Set(swept.removes.map(({ wave }) => wave)).size).toBe(1);
  });
});
