import type { KubeObject } from '@/lib/model/kube-object';
import { ANNOTATION, FINALIZER } from '../../support/marks';
import { GITOPS } from '@/lib/sandbox/gitops/kinds';
import { defineKind } from '@/lib/sandbox/kinds';

const managed = { namespaced: true, categories: ['managed'] };
const OBJECT = defineKind('kubernetes.m.crossplane.io/v1alpha1', 'Object', managed);
const RELEASE = defineKind('helm.m.crossplane.io/v1beta1', 'Release', managed);

export const MARKED_KINDS = [GITOPS.application, GITOPS.helmRelease, OBJECT];
export const VAULT = 'vault';
const HOLD = 'test.example.org/hold';
/** Planted where Teardown does look, to show that each search could have found a marker. */
export const DECOY = 'decoy-in-a-name';

export const MARKERS: string[] = [];

function marker(place: string) {
  MARKERS.push(`MARKER-${place}`);
  return `MARKER-${place}`;
}

/** The markers in a text, plain or as the base64 that a Secret has. */
export function markersIn(text: string) {
  return MARKERS.filter((one) => text.includes(one) || text.includes(btoa(one)));
}

function object(
  { apiVersion, kind }: { apiVersion: string; kind: string },
  fields: object,
  finalizers?: string[],
): KubeObject {
  const annotations = { 'example.org/token': marker(`annotation-of-${kind}`) };
  const name = `${DECOY}-${kind.toLowerCase()}`;
  return { apiVersion, kind, metadata: { name, namespace: VAULT, annotations, finalizers }, ...fields };
}

/** Some are shaped like the references and messages that Teardown does keep. */
const values = (place: string) => ({
  password: marker(`${place}-value`),
  message: marker(`${place}-message`),
  passwordSecretRef: { name: marker(`${place}-reference`) },
});

const container = {
  name: 'app',
  image: 'app',
  args: [marker('argument')],
  env: [{ name: 'TOKEN', value: marker('env') }],
};
const labels = { app: 'marked' };
const source = {
  chart: 'app',
  helm: {
    values: `password: ${marker('application-text')}`,
    valuesObject: values('application'),
    parameters: [{ name: 'password', value: marker('application-parameter') }],
  },
};

/** Paused, so that its deletion is a finding at once. That would block the plan, so it is not in the vault. */
export const STUCK = object(
  OBJECT,
  {
    spec: {
      forProvider: {
        manifest: {
          apiVersion: 'v1',
          kind: 'Secret',
          metadata: { name: 'inline' },
          stringData: values('manifest'),
        },
      },
    },
  },
  [FINALIZER.managed],
);
STUCK.metadata.namespace = 'default';
STUCK.metadata.annotations![ANNOTATION.paused] = 'true';

/** To be applied with kubectl, which copies each into its `last-applied-configuration`. */
export const MARKED = [
  object({ apiVersion: 'v1', kind: 'Secret' }, { stringData: { key: marker('secret') } }, [HOLD]),
  object({ apiVersion: 'v1', kind: 'ConfigMap' }, { data: { key: marker('config') } }),
  object({ apiVersion: 'v1', kind: 'Pod' }, { spec: { containers: [container] } }),
  object(
    { apiVersion: 'apps/v1', kind: 'Deployment' },
    {
      spec: {
        replicas: 0,
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers: [container] } },
      },
    },
  ),
  object(RELEASE, {
    spec: {
      managementPolicies: ['Observe'],
      forProvider: { values: values('release'), set: [{ name: 'password', value: marker('release-set') }] },
    },
  }),
  STUCK,
  object(GITOPS.helmRelease, {
    spec: {
      values: values('flux'),
      postRenderers: [{ kustomize: { patches: [{ patch: marker('flux-patch') }] } }],
    },
  }),
  object(GITOPS.application, {
    spec: { source, sources: [source], destination: { namespace: VAULT } },
    operation: { sync: { source } },
  }),
];
