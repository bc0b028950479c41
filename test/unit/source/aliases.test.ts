import { expect, it } from 'vitest';
import type { Cluster, KindObserver } from '@/lib/cluster/cluster';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { resolveTarget } from '@/lib/plan/targets';
import { defineKind } from '@/lib/sandbox/kinds';
import { dumped } from '../../support/dumped';
import { inMemory, overriding } from '../../support/memory';

const shared = { uid: 'one', resourceVersion: '7' };
const stream = dumped('example.org/v1 Stream', 'app', shared);
const twin = dumped('legacy.example.org/v1 Stream', 'app', shared);
const tag = dumped('example.org/v1 StreamTag', 'app:v1', shared);

/** A live source on which each of these objects is listed in turn, under a kind of its own. */
async function listedInTurn(objects: KubeObject[]) {
  const kinds = objects.map(({ apiVersion, kind }) => defineKind(apiVersion, kind));
  const observers = new Map<KubeObject, KindObserver>();
  const through = (real: Cluster) =>
    overriding(real, {
      follow(kind, observer, options) {
        const object = objects.find((one) => one.apiVersion === kind.apiVersion && one.kind === kind.kind);
        if (object) observers.set(object, observer);
        real.follow(kind, observer, options);
      },
    });
  const { graph } = await (await inMemory([], { kinds })).startProcess({ through });
  for (const object of objects) observers.get(object)!.replace([object]);
  return { graph, observerOf: (object: KubeObject) => observers.get(object)! };
}

it.for([
  [stream, twin, tag],
  [tag, twin, stream],
])('holds one object for a UID that several kinds serve (%#)', async (objects) => {
  const { graph, observerOf } = await listedInTurn(objects);
  const seedsOf = (object: KubeObject) =>
    resolveTarget(graph, { ...refOf(object), uid: undefined }).seeds.map(({ ref }) => ref);
  expect([seedsOf(stream), seedsOf(twin)]).toEqual([[refOf(stream)], [refOf(stream)]]);
  expect(() => seedsOf(tag)).toThrow('StreamTag/app:v1 is a part of Stream/app');

  observerOf(tag).remove(tag);
  observerOf(twin).replace([]);
  expect([seedsOf(stream), seedsOf(tag)]).toEqual([[refOf(stream)], []]);
  observerOf(stream).remove(stream);
  expect(graph.get('one')).toBeUndefined();
});
