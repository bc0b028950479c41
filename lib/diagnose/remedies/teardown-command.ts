import type { Ref } from '@/lib/model/ref';
import { inNamespace, quote, target } from './commands';

/** One command for all the objects, since each by itself could be blocked by another, or set its delete free. */
export function teardownCommand(refs: readonly Ref[]): string {
  const [namespace, ...others] = new Set(refs.flatMap((ref) => ref.namespace ?? []));
  if (others.length === 0) {
    const names = refs.flatMap((ref) => target({ ...ref, namespace: undefined }));
    return ['teardown', 'delete', ...names, ...inNamespace(namespace)].map(quote).join(' ');
  }
  // `-n` takes one namespace, and a manifest has its own.
  const items = refs.map(({ apiVersion, kind, name, namespace }) => ({
    apiVersion,
    kind,
    metadata: { name, namespace },
  }));
  return `teardown delete -f <(printf %s ${quote(JSON.stringify({ apiVersion: 'v1', kind: 'List', items }))})`;
}
