import { isRecord } from '@/lib/model/kube-object';

/** What `crossplane beta trace` and `crossplane render` print. */

type Fields = Record<string, unknown>;

const TRACE_FIELDS = ['object', 'error', 'children'];

export function isTraceNode(value: Fields): value is Fields & { children?: unknown[] | null } {
  return (
    isRecord(value.object) &&
    Array.isArray(value.children ?? []) &&
    Object.keys(value).every((key) => TRACE_FIELDS.includes(key))
  );
}

/** An error of the API server keeps its status. Most others are printed as `{}`. */
export function wasNotFound(error: unknown): boolean {
  return isRecord(error) && isRecord(error.ErrStatus) && error.ErrStatus.reason === 'NotFound';
}

/** A function's result, or the pipeline's context. */
export function isRenderMessage({ apiVersion }: Fields): boolean {
  return typeof apiVersion === 'string' && apiVersion.startsWith('render.crossplane.io/');
}

/** A rendered resource has no name yet, so it is called by its name in the Composition. */
export function withRenderedName(value: Fields): Fields {
  const { metadata } = value;
  if (!isRecord(metadata) || metadata.name || !isRecord(metadata.annotations)) return value;
  const { generateName, annotations } = metadata;
  const resource = annotations['crossplane.io/composition-resource-name'];
  if (typeof generateName !== 'string' || typeof resource !== 'string') return value;
  return { ...value, metadata: { ...metadata, name: generateName + resource } };
}
