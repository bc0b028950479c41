import { expect, it } from 'vitest';
import { mayMatch } from '@/lib/diagnose/evidence/match-conditions';
import { admission, rule } from './machinery';
import { brief, deleted, inCluster, liveGraph, widget, withMeta } from './objects';

const stuck = withMeta(deleted(widget('shop/w')), { labels: { tier: 'gold' } });
const webhookIf = (...expressions: string[]) =>
  admission('ValidatingWebhookConfiguration', 'guard', {
    webhooks: [
      {
        name: 'guard.example.org',
        rules: [rule('acme.io')],
        matchConditions: expressions.map((expression) => ({ name: 'c', expression })),
      },
    ],
  });
const isSuspected = (...objects) => brief(inCluster([stuck, ...objects]))[0]?.startsWith('admission-refused');

it.each([
  '!has(object.metadata.deletionTimestamp)',
  'object.metadata.deletionTimestamp == null',
  'request.operation != "UPDATE"',
  "!(request.namespace in ['shop', 'mall'])",
  '!(request.resource.group == "acme.io" && request.resource.resource == "widgets")',
  "object.metadata.name.startsWith('prod-') && request.userInfo.username != 'admin'",
  "'guarded' in object.metadata.labels || oldObject.metadata.labels['tier'] == 'silver'",
  'has(object.metadata.labels.guarded) && request.userInfo.groups.exists(g, g == "dev")',
  'object == null',
])('clears a webhook that asks for %s', (expression) => {
  expect(isSuspected(webhookIf('true', expression))).toBe(false);
});

it.each([
  'has(object.metadata.deletionTimestamp)',
  "request.userInfo.username != 'admin'",
  "request.namespace == 'mall' || !('system:nodes' in request.userInfo.groups)",
  'has(object.spec.size)',
  'has(object.metadata.generateName)',
  "object.metadata.labels['absent'] == 'x'",
  "request.namespace == 'mall' ? false : true",
  "request.namespace == 'sh' + 'op'",
  'size(object.metadata.finalizers) > 0',
  'false && (',
  '('.repeat(1999),
])('still suspects one that asks for condition %#', (expression) => {
  expect(isSuspected(webhookIf(expression))).toBe(true);
});

it("goes by a policy's conditions too", () => {
  const policyIf = (expression: string) => [
    admission('ValidatingAdmissionPolicy', 'p', {
      spec: { matchConstraints: { resourceRules: [rule('acme.io')] }, matchConditions: [{ expression }] },
    }),
    admission('ValidatingAdmissionPolicyBinding', 'b', {
      spec: { policyName: 'p', validationActions: ['Deny'] },
    }),
  ];
  expect(isSuspected(...policyIf('request.name == "w"'))).toBe(true);
  expect(isSuspected(...policyIf('request.name != "w"'))).toBe(false);
});

it('does not know the name in a delete, which may be of a whole collection', () => {
  const graph = liveGraph([stuck]);
  const matches = (expression: string) =>
    mayMatch(graph, [{ expression }], 'DELETE', graph.get(stuck.metadata.uid!)!);
  expect(matches('request.name != "w"')).toBe(true);
  expect(matches('oldObject.metadata.name != "w"')).toBe(false);
});

it('keeps no condition that reads more than metadata', () => {
  const graph = liveGraph([
    webhookIf('object.data.key != "CANARY"', 'object.metadata.annotations.k == "CANARY"'),
  ]);
  expect(JSON.stringify([...graph.resources()])).not.toContain('CANARY');
});
