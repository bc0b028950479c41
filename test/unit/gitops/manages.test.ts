import { describe, expect, it } from 'vitest';
import { SHIPPED } from '@/lib/ecosystems';
import { Graph } from '@/lib/graph/graph';
import type { KubeObject } from '@/lib/model/kube-object';
import { GITOPS } from '@/lib/sandbox/gitops/kinds';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { manifest, namespace, providerConfig, secret } from '@/lib/sandbox/platforms/builders';
import {
  argoApplication,
  helmRelease,
  kubernetesObject,
  kustomization,
} from '@/lib/sandbox/platforms/gitops';
import { configMap, GITOPS_KINDS, inOps } from '../../support/gitops';

const tracking = (id: string) => ({ 'argocd.argoproj.io/tracking-id': id });
const from = (tool: string) => ({
  [`${tool}.toolkit.fluxcd.io/name`]: 'apps',
  [`${tool}.toolkit.fluxcd.io/namespace`]: 'ops',
});
const app = (spec = {}) => argoApplication(inOps('apps'), [], spec);
const listing = {
  ...app(),
  status: { resources: [{ version: 'v1', kind: 'ConfigMap', namespace: 'shop', name: 'a' }] },
};
const inventory = (id: string, spec = {}) => ({
  ...kustomization(inOps('apps'), [], spec),
  status: { inventory: { entries: [{ id, v: 'v1' }] } },
});
const tracked = configMap('a', tracking('apps:/ConfigMap:shop/a'));
const labelled = configMap('a', {}, { 'app.kubernetes.io/instance': 'apps' });
const ofFlux = configMap('a', {}, from('kustomize'));
const here = providerConfig(GITOPS.objectConfig, { name: 'here' });
const there = providerConfig(GITOPS.objectConfig, { name: 'there' }, inOps('kubeconfig'));

function graphOf(objects: KubeObject[]) {
  const graph = new Graph(SHIPPED);
  for (const kind of [...GITOPS_KINDS, ...Object.values(BUILT_IN)]) graph.catalog.set(kind, 'read');
  for (const object of objects) graph.upsert(SHIPPED.toResource(object));
  return graph;
}

function managersIn(graph: Graph, object: KubeObject) {
  return graph
    .edgesTo(SHIPPED.toResource(object).ref.uid, 'manages')
    .map(({ from }) => `${from.presence} ${from.ref.kind}`);
}

describe('who manages an object', () => {
  const role = { ...ofFlux, apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole' };
  const clusterRole = { ...role, metadata: { name: 'system:a', labels: from('kustomize') } };

  it.for<[string, KubeObject, KubeObject[], string[]]>([
    ['a tracking id', tracked, [app()], ['present Application']],
    ['one that is listed too', tracked, [listing], ['present Application']],
    ['one copied from another object', configMap('b', tracked.metadata.annotations), [app()], []],
    ['one of another namespace', configMap('a', tracking('apps:/ConfigMap:x/a')), [app()], []],
    [
      'one with the namespace of the app',
      configMap('a', tracking('ops_apps:/ConfigMap:shop/a')),
      [app()],
      ['present Application'],
    ],
    [
      'one that names a namesake',
      configMap('a', tracking('x_apps:/ConfigMap:shop/a')),
      [app()],
      ['unknown Application'],
    ],
    [
      'one at cluster scope',
      manifest(BUILT_IN.namespace, { name: 'a', annotations: tracking('apps:/Namespace:any/a') }),
      [app()],
      ['present Application'],
    ],
    ['one whose app is not here', tracked, [], ['unknown Application']],
    [
      'one whose app deploys elsewhere',
      tracked,
      [app({ destination: { server: 'https://example.org' } })],
      ['unknown Application'],
    ],
    [
      'a destination by name',
      tracked,
      [app({ destination: { server: null, name: 'in-cluster' } })],
      ['present Application'],
    ],
    ['an instance label alone', labelled, [app()], []],
    ['an instance label that the app confirms', labelled, [listing], ['present Application']],
    ['Flux labels and the inventory', ofFlux, [inventory('shop_a__ConfigMap')], ['present Kustomization']],
    [
      'a colon in the inventory',
      clusterRole,
      [inventory('_system__a_rbac.authorization.k8s.io_ClusterRole')],
      ['present Kustomization'],
    ],
    ['Flux labels that were copied', ofFlux, [inventory('shop_b__ConfigMap')], []],
    [
      'a Kustomization with a kubeconfig',
      ofFlux,
      [inventory('shop_a__ConfigMap', { kubeConfig: { secretRef: { name: 'k' } } })],
      ['unknown Kustomization'],
    ],
    ['a Kustomization that is not here', ofFlux, [], ['unknown Kustomization']],
    [
      'a HelmRelease',
      configMap('a', {}, from('helm')),
      [helmRelease(inOps('apps'), [])],
      ['present HelmRelease'],
    ],
    [
      'an Object for this cluster',
      labelled,
      [here, kubernetesObject({ name: 'o' }, here, labelled)],
      ['present Object'],
    ],
    ['an Object for another', labelled, [there, kubernetesObject({ name: 'o' }, there, labelled)], []],
    [
      'an Object that observes',
      labelled,
      [here, kubernetesObject({ name: 'o' }, here, labelled, { managementPolicies: ['Observe'] })],
      [],
    ],
  ])('%s', ([, object, others, managers]) => {
    expect(managersIn(graphOf([namespace('shop'), object, ...others]), object)).toEqual(managers);
  });

  it('follows a change to nothing but a status or an annotation', () => {
    const graph = graphOf([labelled, app()]);
    expect(managersIn(graph, labelled)).toEqual([]);
    graph.upsert(SHIPPED.toResource(listing));
    expect(managersIn(graph, labelled)).toEqual(['present Application']);
    graph.upsert(SHIPPED.toResource(app()));
    expect(managersIn(graph, labelled)).toEqual([]);
    graph.upsert(
      SHIPPED.toResource({
        ...labelled,
        metadata: { ...labelled.metadata, annotations: tracked.metadata.annotations },
      }),
    );
    expect(managersIn(graph, labelled)).toEqual(['present Application']);
  });
});

describe('what is kept of a manager', () => {
  const hidden = 'secret-value-of-token';
  const url = `https://user:${hidden}@example.org`;

  it.for([
    {
      ...app({ source: { repoURL: url, helm: { values: hidden } }, destination: { server: url } }),
      operation: { sync: { manifests: [hidden] } },
      status: {
        resources: [{ kind: 'Secret', name: 'a', health: { message: hidden } }],
        operationState: { phase: 'Running', message: hidden },
      },
    },
    kustomization(inOps('a'), [], { postBuild: { substitute: { a: hidden } }, patches: [{ patch: hidden }] }),
    helmRelease(inOps('a'), [], { values: { password: hidden } }),
    kubernetesObject({ name: 'o' }, here, secret(inOps('token'))),
    here,
  ])('has no secret of a $kind, and stays the same when parsed again', (object) => {
    const kept = SHIPPED.toResource(object);
    expect(JSON.stringify(kept)).not.toContain(hidden);
    expect(SHIPPED.toResource(JSON.parse(JSON.stringify(kept)), undefined).spec).toEqual(kept.spec);
  });
});
