export const ANNOTATION = {
  release: 'meta.helm.sh/release-name',
  releaseNamespace: 'meta.helm.sh/release-namespace',
  resourcePolicy: 'helm.sh/resource-policy',
} as const;
