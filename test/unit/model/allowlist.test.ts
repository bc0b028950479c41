import { describe, expect, it } from 'vitest';
import { SHIPPED } from '@/lib/ecosystems';
import { destroysExternalResource } from '@/lib/model/resource';

const MARKER = 'MARKER-SECRET';
const metadata = {
  name: 'x',
  annotations: { 'kubectl.kubernetes.io/last-applied-configuration': MARKER, note: MARKER },
};

describe('the allowlist', () => {
  it.for([
    { apiVersion: 'v1', kind: 'Secret', data: { key: MARKER }, stringData: { key: MARKER } },
    {
      apiVersion: 'v1',
      kind: 'Pod',
      spec: { containers: [{ env: [{ name: 'TOKEN', value: MARKER }], args: [MARKER] }] },
    },
    {
      apiVersion: 'helm.crossplane.io/v1beta1',
      kind: 'Release',
      spec: {
        forProvider: { values: { passwordRef: { name: MARKER } }, set: [{ name: 'a', value: MARKER }] },
      },
    },
    {
      apiVersion: 'kubernetes.crossplane.io/v1alpha2',
      kind: 'Object',
      spec: { forProvider: { manifest: { data: MARKER } } },
      status: { atProvider: { manifest: MARKER } },
    },
    {
      apiVersion: 'tf.upbound.io/v1beta1',
      kind: 'ProviderConfig',
      spec: {
        configuration: MARKER,
        credentials: [{ value: MARKER, secretRef: { name: 's', key: MARKER } }],
      },
    },
    {
      apiVersion: 'example.org/v1',
      kind: 'Widget',
      spec: { of: MARKER, credentials: MARKER, references: [MARKER], volumes: { password: MARKER } },
    },
  ])('keeps no secret of a $kind', (object) => {
    expect(JSON.stringify(SHIPPED.toResource({ ...object, metadata }))).not.toContain(MARKER);
  });
});

describe('whether the external resource is destroyed', () => {
  it.for([
    [{}, true],
    [{ deletionPolicy: 'Orphan' }, false],
    [{ deletionPolicy: 'Orphan', managementPolicies: ['*'] }, false],
    [{ deletionPolicy: 'Orphan', managementPolicies: ['Observe', 'Delete'] }, true],
    [{ deletionPolicy: 'Delete', managementPolicies: ['Observe', 'Create'] }, false],
  ] as const)('%j: %s', ([spec, isDestroyed]) => {
    expect(
      destroysExternalResource(
        SHIPPED.toResource({
          apiVersion: 'a.example.org/v1',
          kind: 'Bucket',
          metadata,
          spec: { providerConfigRef: { name: 'default' }, ...spec },
        }),
      ),
    ).toBe(isDestroyed);
  });
});
