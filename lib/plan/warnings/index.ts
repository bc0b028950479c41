import type { Graph } from '@/lib/graph/graph';
import type { CheckKnowledge, WarningCheck } from '../check';
import type { Warning } from '../plan';
import type { Reach } from '../reach';
import { deadWebhooks } from './dead-webhooks';
import { deletionProtection } from './deletion-protection';
import { keptInsideDestroyed } from './kept-inside-destroyed';
import { lostProtection } from './lost-protection';
import { outsideReferences } from './outside-references';
import { awaitedSyncs } from './syncs';
import { unreadKinds, unseenParts } from './unread';

const CHECKS: WarningCheck[] = [
  deletionProtection,
  keptInsideDestroyed,
  unreadKinds,
  unseenParts,
  outsideReferences,
  lostProtection,
  deadWebhooks,
  awaitedSyncs,
];

export function findWarnings(graph: Graph, reach: Reach): Warning[] {
  const ecosystems: readonly CheckKnowledge[] = graph.ecosystems.list;
  return [...CHECKS, ...ecosystems.flatMap(({ warnings = [] }) => warnings)].flatMap((check) =>
    check(graph, reach),
  );
}
