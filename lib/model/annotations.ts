import type { KubeObject } from './kube-object';
import { ANNOTATION } from './marks';

const KEPT = new Set<string>(Object.values(ANNOTATION));

/** Only those that steer deletion. Any other may hold a secret, as `last-applied-configuration` does. */
export function keepAnnotations(all: Record<string, unknown>): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const [key, value] of Object.entries(all)) {
    if (KEPT.has(key) && typeof value === 'string') kept[key] = value;
  }
  return kept;
}

/** All that may be held of a Secret, even for a moment. */
export function withoutSecretData({ apiVersion, kind, metadata }: KubeObject): KubeObject {
  const { annotations: all, ...rest } = metadata;
  const annotations = keepAnnotations(all ?? {});
  return {
    apiVersion,
    kind,
    metadata: Object.keys(annotations).length > 0 ? { ...rest, annotations } : rest,
  };
}
