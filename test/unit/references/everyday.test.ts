import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { dumpSource } from '@/lib/source/dump-source';
import { dumped, planAmong } from '../../support/dumped';
import { referredBy } from '../../support/references';

const targetsOf = (user: KubeObject, ...others: KubeObject[]) =>
  referredBy(dumpSource([user, ...others], 'dump'), user);

function managed(type: string, name: string, externalName: string, forProvider = {}, atProvider = {}) {
  const metadata = {
    annotations: { 'crossplane.io/external-name': externalName },
    finalizers: ['finalizer.managedresource.crossplane.io'],
  };
  const fields = { spec: { forProvider }, status: { atProvider } };
  return dumped(type.replace(' ', '.upbound.io/v1beta1 '), name, metadata, fields);
}

describe('a plain name', () => {
  it('means the one in the same resource group, and the group itself is needed', () => {
    const [prod, dev] = ['prod', 'dev'].map((group) =>
      managed('network.azure VirtualNetwork', group, 'main', { resourceGroupName: group }),
    );
    const group = managed('azure ResourceGroup', 'group', 'prod');
    const subnet = managed('network.azure Subnet', 'nodes', 'nodes', {
      resourceGroupName: 'prod',
      virtualNetworkName: 'main',
    });
    expect(targetsOf(subnet, prod!, dev!, group)).toEqual(['ResourceGroup/group', 'VirtualNetwork/prod']);
  });

  it('means the one in the same project, and is only a guess in another', () => {
    const [prod, dev] = ['prod', 'dev'].map((project) =>
      managed('compute.gcp Network', project, 'main', {}, { project }),
    );
    const firewall = managed('compute.gcp Firewall', 'ssh', 'ssh', { project: 'prod', network: 'main' });
    expect(targetsOf(firewall, prod!, dev!)).toEqual(['Network/prod']);
    expect(targetsOf(firewall, dev!)).toEqual(['Network/dev?']);
  });

  it("of a Secret is a guess, but not in a cloud's resource", () => {
    const secret = dumped('v1 Secret', 'shop/ca');
    const spec = { ca: { secretName: 'ca' } };
    const issuer = dumped('cert-manager.io/v1 Issuer', 'shop/issuer', {}, { spec });
    expect(targetsOf(issuer, secret)).toEqual(['Secret/ca?']);
    expect(targetsOf(managed('web.azure.m App', 'shop/app', 'app', spec), secret)).toEqual([]);
  });
});

it('takes a run that has ended to need nothing, unless it has cleanup to do', () => {
  const pipeline = dumped('tekton.dev/v1 Pipeline', 'ci/build');
  const run = (status: object, finalizers?: string[]) =>
    dumped(
      'tekton.dev/v1 PipelineRun',
      'ci/run',
      { finalizers },
      { spec: { pipelineRef: { name: 'build' } }, status },
    );
  const ended = { completionTime: '2026-01-01T00:00:00Z' };
  expect(targetsOf(run(ended), pipeline)).toEqual([]);
  expect(targetsOf(run({ completionTime: null }), pipeline)).toEqual(['Pipeline/build']);
  expect(targetsOf(run(ended, ['example.com/cleanup']), pipeline)).toEqual(['Pipeline/build']);
});

it('blocks the removal of a class that an Ingress has', () => {
  const nginx = dumped('networking.k8s.io/v1 IngressClass', 'nginx');
  const ingress = dumped(
    'networking.k8s.io/v1 Ingress',
    'shop/web',
    {},
    { spec: { ingressClassName: 'nginx' } },
  );
  expect(planAmong([nginx, ingress], [nginx]).blockers).toMatchObject([
    { code: 'outside-user', cause: { name: 'web' } },
  ]);
});

describe('the HelmChart of a HelmRelease', () => {
  const repository = dumped('source.toolkit.fluxcd.io/v1 HelmRepository', 'sources/charts');
  const spec = { sourceRef: { kind: 'HelmRepository', name: 'charts' } };
  const chart = dumped('source.toolkit.fluxcd.io/v1 HelmChart', 'sources/shop-web', {}, { spec });
  const release = dumped(
    'helm.toolkit.fluxcd.io/v2 HelmRelease',
    'shop/web',
    { finalizers: ['finalizers.fluxcd.io'] },
    { status: { helmChart: 'sources/shop-web' } },
  );
  const objects = [repository, chart, release];

  it('goes with it, so the repository can go too', () => {
    expect(planAmong(objects, [release, repository])).toMatchObject({
      blockers: [],
      names: ['charts', 'shop-web', 'web'],
    });
  });

  it('holds the repository while the release stays', () => {
    expect(planAmong(objects, [repository]).blockers).toMatchObject([{ cause: { name: 'shop-web' } }]);
  });
});
