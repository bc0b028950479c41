import type { Finding } from '@/lib/diagnose/finding';
import { logsWanted } from '@/lib/diagnose/logs-wanted';
import { findingsOf } from '@/lib/server/findings';
import type { OpenSource } from '@/lib/server/opened';
import { loggedIn } from '@/lib/source/controller-logs';
import { readLogs } from './read-logs';

/**
 * Diagnoses again with the logs of the controllers that the findings leave silent. Only a command may do that,
 * because it runs with its user's own credentials, and the server's viewers may have no right to a log.
 */
export async function withLogs(
  findings: Finding[],
  opened: OpenSource,
  uids?: string[],
): Promise<{ findings: Finding[]; caveats: string[] }> {
  const { cluster, graph, clock } = opened.source;
  if (!cluster?.log) return { findings, caveats: [] };
  const targets = uids?.flatMap((uid) => graph.get(uid) ?? []);
  const wanted = logsWanted(graph, { now: clock.now(), targets }, findings);
  if (wanted.length === 0) return { findings, caveats: [] };
  const reader = { get: cluster.get.bind(cluster), log: cluster.log.bind(cluster) };
  const { logs, caveats } = await readLogs(reader, wanted);
  const logged = loggedIn(graph, [...new Set([...logs.values()].flat())], logs);
  return { findings: await findingsOf(opened, uids, logged), caveats };
}
