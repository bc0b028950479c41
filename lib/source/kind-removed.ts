import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { qualifiedPlural } from '@/lib/model/kind';
import { typeKey } from '@/lib/model/ref';
import type { FollowedKind } from './followed-kind';

const SERVER_STARTUP_MS = 60_000;

/**
 * Whether the cluster no longer has a kind. A server that is starting up can leave one out of discovery, and
 * that must make it look neither deleted nor empty.
 */
export function isKindRemoved(followed: FollowedKind, graph: Graph, now: number): boolean {
  const { kind, unlistedSince } = followed;
  if (unlistedSince === undefined) return false;
  const hasDefinition = graph.all(by.roleAndName('crd', qualifiedPlural(kind))).length > 0;
  if (followed.isNotFound && !hasDefinition) return true;
  const seemsGone = followed.isNotFound || !hasDefinition;
  return (
    seemsGone && now - unlistedSince >= SERVER_STARTUP_MS && graph.all(by.type(typeKey(kind))).length === 0
  );
}
