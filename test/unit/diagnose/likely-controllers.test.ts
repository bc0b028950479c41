import { expect, it } from 'vitest';
import { brief, inCluster } from './objects';
import { going, HOUR, operator, unready, wholeCluster } from './reports/cluster';

const stuck = going('acme.io/v1', 'Widget', 'shop/w', 'acme.io/cleanup');
const secret = going('v1', 'Secret', 'shop/key', 'acme.io/in-use');
const CRASHING = { state: { waiting: { reason: 'CrashLoopBackOff' } } };
const findingsIn = (...objects) => inCluster(wholeCluster(objects.flat()));

it('blames a workload that is down, if it has rights to the API group or the name of the operator', () => {
  expect(brief(findingsIn(stuck, operator('ops/manager', { 'acme.io': ['*'] }, CRASHING)))).toEqual([
    'controller-missing Deployment/manager?',
  ]);
  expect(brief(findingsIn(secret, operator('ops/acme-operator', {}, CRASHING)))).toEqual([
    'controller-missing Deployment/acme-operator?',
  ]);
});

it("does not blame an application that only shares the operator's name", () => {
  expect(brief(findingsIn(stuck, operator('shop/acme-web', {}, CRASHING)))).toEqual([
    'finalizer-pending Widget/w?',
  ]);
});

it('does not go by an error that an uninstalled controller left', () => {
  const failed = unready(stuck, 'Failed', 'connection refused', 5 * HOUR);
  expect(brief(findingsIn(failed))).toEqual(['controller-missing Widget/w?']);
  expect(brief(findingsIn(failed, operator('ops/manager', { 'acme.io': ['widgets'] })))).toEqual([
    'controller-error Widget/w?',
  ]);
});

it("says that a finalizer of another domain may be an add-on's", () => {
  const manager = operator('ops/manager', { 'acme.io': ['widgets'] });
  const summaryOf = (one) => `${findingsIn(one, manager)[0]?.summary}`;
  expect(summaryOf(going('acme.io/v1', 'Widget', 'shop/w', 'other.io/backup'))).toContain('add-on');
  expect(summaryOf(stuck)).not.toContain('add-on');
});
