import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import type { Graph } from '@/lib/graph/graph';
import type { Kind } from '@/lib/model/kind';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { label, typeKey } from '@/lib/model/ref';
import { unlessGone } from '@/lib/sandbox/runtime/requests';
import type { ControlPlane } from '../control-plane';
import { hasPrefix } from './safety';

export interface Comparison {
  /** Which kinds to compare. By default, all that can be listed and deleted. */
  kinds?: (kind: Kind) => boolean;
  /** The one namespace that the graph should hold. By default it should hold everything. */
  namespace?: string;
  /** Only the objects whose name or namespace starts with it are compared. */
  prefix?: string;
  /** Leaves resourceVersions out. */
  byUidOnly?: boolean;
  /** How long a watch may lag. */
  patienceMs?: number;
}

type Versioned = Pick<KubeObject, 'apiVersion' | 'kind' | 'metadata'>;

/**
 * Fails unless the graph comes to hold what a fresh list does, by UID and resourceVersion. Each kind is
 * compared by itself until it agrees, so other tests may go on changing the cluster.
 */
export async function expectFreshGraph(
  plane: ControlPlane,
  graph: Pick<Graph, 'resources'>,
  comparison: Comparison = {},
) {
  const { kinds: isWanted = () => true, namespace, prefix, byUidOnly, patienceMs = 60_000 } = comparison;
  const deadline = Date.now() + patienceMs;
  const kinds = (await plane.admin.discover()).kinds
    .filter(({ verbs }) => verbs.includes('list') && verbs.includes('delete'))
    .filter((kind) => typeKey(kind) !== 'Event.events.k8s.io' && isWanted(kind));
  assert.notEqual(kinds.length, 0, 'There is no kind to compare.');
  const isCompared = ({ metadata }: Versioned) => prefix === undefined || hasPrefix(prefix, metadata);
  const versionOf = (object: Versioned) =>
    `${label(refOf(object))} ${object.metadata.uid}${byUidOnly ? '' : ` at ${object.metadata.resourceVersion}`}`;

  async function differencesIn(kind: Kind): Promise<string[]> {
    const isOutOfSight = namespace !== undefined && !kind.namespaced;
    const all = isOutOfSight ? [] : ((await unlessGone(plane.admin.list(kind, namespace))) ?? []);
    const listed = all.filter(isCompared).map(versionOf);
    const held = [...graph.resources()]
      .filter(({ ref }) => typeKey(ref) === typeKey(kind))
      .filter(isCompared)
      .map(versionOf);
    const differences = [
      ...onlyIn(listed, held).map((version) => `the graph lacks ${version}`),
      ...onlyIn(held, listed).map((version) => `the cluster lacks ${version}`),
    ];
    if (differences.length === 0 || Date.now() > deadline) return differences;
    await delay(100);
    return differencesIn(kind);
  }
  assert.deepEqual((await Promise.all(kinds.map(differencesIn))).flat(), []);
}

function onlyIn(these: string[], those: string[]): string[] {
  const known = new Set(those);
  return these.filter((version) => !known.has(version));
}
