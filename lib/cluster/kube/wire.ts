import { SHIPPED } from '@/lib/ecosystems';
import type { Kind } from '@/lib/model/kind';
import type { KubeObject } from '@/lib/model/kube-object';
import { Problem } from '@/lib/model/problem';
import { typeKey, type TypeRef } from '@/lib/model/ref';
import type { Requester } from './api-client';

/** How objects are addressed, asked for and read on the wire. */

const PAGE_SIZE = 500;

interface Page {
  items: unknown[] | null;
  metadata: { resourceVersion?: string; continue?: string };
}

export interface ReadOptions {
  namespace?: string;
  metadataOnly?: boolean;
  signal?: AbortSignal;
}

export function pathOf(kind: Kind, namespace?: string, name?: string): string {
  const root = kind.apiVersion.includes('/') ? '/apis' : '/api';
  const scope = kind.namespaced && namespace ? `/namespaces/${segment(namespace)}` : '';
  return `${root}/${kind.apiVersion}${scope}/${kind.plural}${name === undefined ? '' : `/${segment(name)}`}`;
}

export function watchPath(kind: Kind, namespace: string | undefined, from: string, seconds: number): string {
  const query = new URLSearchParams({
    watch: 'true',
    allowWatchBookmarks: 'true',
    resourceVersion: from,
    timeoutSeconds: String(seconds),
  });
  return `${pathOf(kind, namespace)}?${query.toString()}`;
}

export function segment(name: string): string {
  // An empty name would address the whole collection, and dots another path.
  if (/^\.{0,2}$/.test(name)) throw new Problem('bad-request', `"${name}" is not the name of an object.`);
  return encodeURIComponent(name);
}

function isSecret(type: TypeRef): boolean {
  return typeKey(type) === 'Secret';
}

export function acceptFor(kind: Kind, shape: 'object' | 'list', metadataOnly = false): string {
  const metadata = `application/json;as=PartialObjectMetadata${shape === 'list' ? 'List' : ''};g=meta.k8s.io;v=v1`;
  // Secrets have no fallback, because a full object would contain their data.
  if (isSecret(kind)) return metadata;
  return metadataOnly ? `${metadata},application/json` : 'application/json';
}

/** Items of built-in lists name no kind, and metadata-only ones name the wrong one. */
export function asObject(kind: Kind, received: unknown): KubeObject {
  const object = { ...(received as KubeObject), apiVersion: kind.apiVersion, kind: kind.kind };
  return isSecret(kind) ? SHIPPED.allowlist.withoutSecretData(object) : object;
}

/** Hands over each page as it comes, and resolves to the list's resourceVersion. */
export async function listPages(
  client: Requester,
  kind: Kind,
  options: ReadOptions,
  take: (objects: KubeObject[]) => unknown,
): Promise<string> {
  const query = new URLSearchParams({ limit: String(PAGE_SIZE) });
  for (;;) {
    const { items, metadata } = (await client.json({
      path: `${pathOf(kind, options.namespace)}?${query.toString()}`,
      accept: acceptFor(kind, 'list', options.metadataOnly),
      signal: options.signal,
    })) as Page;
    take((items ?? []).map((item) => asObject(kind, item)));
    if (!metadata.continue) return metadata.resourceVersion ?? '';
    query.set('continue', metadata.continue);
  }
}
