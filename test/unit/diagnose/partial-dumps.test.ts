import { describe, expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import type { KubeObject } from '@/lib/model/kube-object';
import { dumpSource } from '@/lib/source/dump-source';
import { throughFile } from '../snapshot/support';
import { brief, deleted, deployment, inDump, namespace, object, widget, withMeta } from './objects';
import { definition, going, goingNamespace, webhook } from './reports/cluster';

const SYSTEM = [namespace('default'), namespace('kube-system'), deployment('kube-system/coredns', 1, 1)];
const summaryOf = (objects: KubeObject[]) => String(inDump(objects)[0]?.summary);

function inSnapshotOf(target: KubeObject, objects: KubeObject[]) {
  const source = dumpSource(objects, 'dump');
  const { ref } = source.graph.get(target.metadata.uid!)!;
  const { graph, clock } = throughFile(source, { targets: [ref] });
  return diagnose(graph, { now: clock.now() });
}

describe('an operator that is not in a dump', () => {
  const stuck = deleted(widget('shop/w'));
  const small = [...SYSTEM, goingNamespace('shop'), stuck];

  it('is likely uninstalled, though no role bindings were saved', () => {
    const objects = [deployment('kube-system/coredns', 1, 1), deployment('shop/web', 1, 1), stuck];
    expect(brief(inDump(objects))).toEqual(['controller-missing Widget/w?']);
    expect(summaryOf(objects)).toMatch(/no workload in the dump is named after acme.io/);
    expect(inDump(objects)[0]!.remedies[0]!.commands.join()).toContain('clusterrolebindings');
  });

  it('is likely uninstalled if only kube-system is left to have Deployments', () => {
    expect(brief(inDump(small))).toEqual(['controller-missing Widget/w?']);
    expect(brief(inSnapshotOf(stuck, small))).toEqual(['controller-missing Widget/w?']);
  });

  it('is not to be installed in a namespace that is being deleted', () => {
    expect(String(inDump(small)[0]!.remedies[0]!.consequence)).toContain(
      'Nothing can be installed in Namespace/shop',
    );
  });

  it('is traced to the object that it was started for', () => {
    const topic = going('kafka.strimzi.io/v1beta2', 'KafkaTopic', 'shop/t', 'strimzi.io/topic-operator');
    const ofKafka = withMeta(topic, { labels: { 'strimzi.io/cluster': 'main' } });
    const objects = [...SYSTEM, goingNamespace('shop'), definition(topic.apiVersion, 'Kafka'), ofKafka];
    expect(brief(inDump(objects))).toEqual(['controller-missing Kafka/main?']);
  });

  it.each([
    ['another namespace may have it', namespace('operators'), 'finalizer-pending'],
    ['a workload has its name', deployment('kube-system/acme-controller', 1, 1), 'prerequisite-missing'],
  ])('is not called missing if %s', (_, other, code) => {
    expect(brief(inDump([...small, other]))).toEqual([`${code} Widget/w?`]);
    expect(brief(inSnapshotOf(stuck, [...small, other]))).toEqual([`${code} Widget/w?`]);
  });

  it('is likely the cause if a workload with its name is down', () => {
    const objects = [...small, deployment('kube-system/acme-controller', 1, 0)];
    for (const findings of [inDump(objects), inSnapshotOf(stuck, objects)])
      expect(brief(findings)).toEqual(['controller-missing Deployment/acme-controller?']);
  });

  it('is not called missing if the dump has no list of namespaces', () => {
    const objects = [deployment('kube-system/coredns', 1, 1), goingNamespace('shop'), stuck];
    expect(brief(inDump(objects))).toEqual(['finalizer-pending Widget/w?']);
  });
});

describe('a webhook in a dump without Services', () => {
  const stuck = deleted(widget('shop/w'));
  const hook = webhook('acme', 'acme-system/webhook', 'acme.io', ['widgets']);
  const objects = [namespace('default'), namespace('kube-system'), namespace('shop'), stuck, hook];

  it('is dead if its namespace is gone', () => {
    const dead = ['api-unavailable ValidatingWebhookConfiguration/acme?'];
    expect(brief(inDump(objects))).toEqual(dead);
    expect(brief(inSnapshotOf(stuck, objects))).toEqual(dead);
  });

  it.each([
    ['its namespace is there', [...objects, object('v1', 'Namespace', 'acme-system')]],
    ['only one namespace was saved', [namespace('shop'), stuck, hook]],
  ])('is only a suspect if %s', (_, saved) => {
    const suspect = ['admission-refused ValidatingWebhookConfiguration/acme?'];
    expect(brief(inDump(saved))).toEqual(suspect);
    expect(brief(inSnapshotOf(stuck, saved))).toEqual(suspect);
  });
});
