import type { Finding } from '@/lib/diagnose/finding';
import type { Source } from '@/lib/source/source';
import { buildingView } from '@/lib/view/build-view';
import type { View } from '@/lib/view/view';
import { eventStream } from '../event-stream';
import type { Call } from '../route';
import { recheck } from '../visibility/recheck';
import type { VisibleSource } from '../visibility/visible-source';
import { followView } from './graph-feed';
import { resultOf } from '@/lib/cluster/in-slices';
import { followTopic } from './topics';

export async function getGraph({ opened, query }: Call<'getGraph'>): Promise<View> {
  const findings = await findingsSoFar(opened);
  const { graph, clock } = opened.source;
  return resultOf(buildingView(graph, query, clock.now(), findings));
}

/** None during the first sync, which a view does not wait for. */
export async function findingsSoFar(opened: VisibleSource): Promise<Finding[]> {
  return opened.source.isSynced ? opened.findings() : [];
}

/**
 * Sends `status` and `view` at once, and again if the viewer's rights change. Otherwise, `status` and `delta`,
 * and the topics that were asked for.
 */
export async function streamGraph(context: Call<'streamGraph'>): Promise<Response> {
  const { opened, viewer } = context;
  const { with: topics, ...query } = context.query;
  let source = await opened.refresh();
  /** A view is shared by all who see the same, so it must not get the findings of a viewer whose rights have changed. */
  async function findingsFor(seen: Source): Promise<Finding[] | undefined> {
    const findings = await findingsSoFar(opened);
    return (await opened.refresh()) === seen ? findings : undefined;
  }
  const first = await findingsFor(source);
  return eventStream(context, ({ send, end }) => {
    let stopFollowing = followView(source, query, send, { first, ask: findingsFor, end });
    function turnTo(current: Source): void {
      if (current === source) return;
      stopFollowing();
      source = current;
      stopFollowing = followView(source, query, send, { ask: findingsFor, end });
    }
    const stopChecking = viewer.person && recheck(() => opened.refresh(), turnTo, end);
    const topicStops = [...new Set(topics)].map((topic) => followTopic(opened, topic, send));
    return () => {
      for (const stop of topicStops) stop();
      stopChecking?.();
      stopFollowing();
    };
  });
}
