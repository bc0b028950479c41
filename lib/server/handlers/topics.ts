import { setTimeout as delay } from 'node:timers/promises';
import { isSameJson } from '@/lib/model/same-json';
import type { Topic } from '../api-types';
import type { EventSink } from '../event-stream';
import type { VisibleSource } from '../visibility/visible-source';
import { findingsResponse } from './findings';

const LOOK_EVERY_MS = 2000;
/** Long enough for the first whole view to be on its way before the first diagnosis holds the server up. */
const AFTER_SYNC_MS = 100;

const ANSWER_OF: Record<Topic, (opened: VisibleSource) => Promise<object>> = {
  async findings(opened) {
    if (!opened.source.isSynced) await opened.source.synced.then(() => delay(AFTER_SYNC_MS));
    return findingsResponse(opened);
  },
  runs: async (opened) => ({ runs: await opened.teardowns.list() }),
};

/**
 * Sends a topic soon, and again whenever it is different, which costs far less than a page that polls for it.
 * `null` says that there is no answer, and that the route will tell why. Returns a function that stops it.
 */
export function followTopic(opened: VisibleSource, topic: Topic, send: EventSink['send']): () => void {
  let last: object | null | undefined;
  let isStopped = false;
  // Not at once, so that the view is on its way before a first diagnosis holds the server up.
  let timer = setTimeout(() => void look());
  async function look(): Promise<void> {
    const answer = await ANSWER_OF[topic](opened).catch(() => null);
    if (isStopped) return;
    timer = setTimeout(() => void look(), LOOK_EVERY_MS);
    if (!isSameJson(answer, last)) send({ event: topic, data: answer });
    last = answer;
  }
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
