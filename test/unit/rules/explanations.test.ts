import { describe, expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import { withRules } from '@/lib/ecosystems';
import { parseRules } from '@/lib/ecosystems/rules/parse';
import type { KubeObject } from '@/lib/model/kube-object';
import { dumpSource } from '@/lib/source/dump-source';
import { brief, deleted, NOW, saying, widget } from '../diagnose/objects';
import { operator, webhook, wholeCluster } from '../diagnose/reports/cluster';

const RULES = parseRules(
  `version: 1
rules:
  - kinds: [Widget.acme.io]
    finalizers:
      - names: [acme.io/cleanup]
        removedBy: { name: the widget operator }
        ifSilent: { means: It waits for the last shift to end., advice: End the shift. }
        loss: the widget stays
    messages:
      - { contains: still spinning, means: It has not stopped., mayPass: true }`,
  'rules.yaml',
);

const controller = (waiting?: object) =>
  operator('acme/widget-operator', { 'acme.io': ['widgets'] }, waiting);
const stuck = deleted(widget('shop/a'));

function findingsIn(objects: KubeObject[]) {
  return diagnose(dumpSource(wholeCluster(objects), 'dump', withRules(RULES)).graph, { now: NOW });
}

describe('ifSilent', () => {
  it('explains a silent controller before its webhook is suspected, and still tests that', () => {
    const guard = webhook('widgets.acme.io', 'acme/widget-operator', 'acme.io', ['widgets']);
    const findings = findingsIn([stuck, guard, ...controller()]);
    expect(brief(findings)).toEqual(['finalizer-pending Widget/a?']);
    expect(String(findings[0]!.summary)).toContain('It waits for the last shift to end.');
    const { consequence, commands } = findings[0]!.remedies[0]!;
    expect(String(consequence)).toMatch(/^End the shift\..*widgets\.acme\.io/);
    expect(commands.join(' ')).toContain('--dry-run=server');
  });

  it.for([
    ['a dead controller', [stuck, ...controller({ state: { waiting: { reason: 'CrashLoopBackOff' } } })]],
    ['an uninstalled one', [stuck]],
    ['an error', [saying(stuck, 'Ready', 'False', 'Error', 'delete failed: access denied'), ...controller()]],
  ] as const)('gives way to %s', ([, objects]) => {
    const [finding, another] = findingsIn([...objects]);
    expect(finding!.code).not.toBe('finalizer-pending');
    expect(another).toBeUndefined();
  });

  it('says nothing of a deletion that has just begun', () => {
    expect(findingsIn([deleted(stuck, 20), ...controller()])).toEqual([]);
  });
});

it.for([
  [20, []],
  [1200, ['known-error Widget/a']],
] as const)('a message that may pass counts only once it is overdue: %j', ([seconds, expected]) => {
  const failing = saying(deleted(stuck, seconds), 'Ready', 'False', 'Error', 'it is still spinning');
  expect(brief(findingsIn([failing, ...controller()]))).toEqual(expected);
});
