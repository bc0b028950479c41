import { parseInputs, type Input } from '@/lib/cluster/dump/read-dump';
import { SHIPPED, withCarriedRules } from '@/lib/ecosystems';
import { Problem } from '@/lib/model/problem';
import type { RunStore } from '@/lib/run/store';
import { snapshotIn } from '@/lib/snapshot/detect';
import { summaryOf, type Snapshot } from '@/lib/snapshot/snapshot';
import { snapshotSource } from '@/lib/snapshot/snapshot-source';
import { dumpSource } from '@/lib/source/dump-source';
import { openSource } from './open-source';
import type { OpenSource, SnapshotOrigin } from './opened';

/** Opens files that were given: one snapshot, or the parts of a dump. */
export function openSaved(id: string, inputs: Input[], ecosystems = SHIPPED): OpenSource {
  const files = inputs.flatMap((input) => input.files);
  for (const { name, bytes } of files) {
    const snapshot = snapshotIn(bytes, name);
    if (!snapshot) continue;
    if (files.length === 1) return openSnapshot(id, snapshot, 'uploaded');
    throw new Problem(
      'bad-file',
      `${name} is a snapshot, which cannot be read together with other files.`,
      'Give it alone.',
    );
  }
  const name = inputs.map((input) => input.name).join(', ');
  return openSource(id, 'dump', dumpSource(parseInputs(inputs), name, ecosystems));
}

export function openSnapshot(
  id: string,
  snapshot: Snapshot,
  origin: SnapshotOrigin,
  store?: RunStore,
): OpenSource {
  return asSnapshot(
    openSource(id, 'snapshot', snapshotSource(snapshot, withCarriedRules(snapshot)), { store }),
    snapshot,
    origin,
  );
}

/** Adds what a snapshot says of itself. */
export function asSnapshot(opened: OpenSource, snapshot: Snapshot, origin: SnapshotOrigin): OpenSource {
  const summary = { ...summaryOf(snapshot), objects: opened.source.graph.size, origin };
  return { ...opened, context: snapshot.context, snapshot: summary };
}
