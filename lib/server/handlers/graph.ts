import * as z from 'zod';
import type { Source } from '@/lib/source/source';
import { buildView } from '@/lib/view/build-view';
import { LENSES, MOST_EXPANDED, type View, type ViewQuery } from '@/lib/view/view';
import { TOPICS } from '../api-types';
import { eventStream } from '../event-stream';
import { parseInput, type RouteContext } from '../route';
import { recheck } from '../visibility/recheck';
import { followView } from './graph-feed';
import { followTopic } from './topics';

const viewRequest = z.object({
  lens: z.enum(LENSES).optional(),
  focus: z.string().optional(),
  expand: z.array(z.string()).max(MOST_EXPANDED),
  filter: z.string().max(500).optional(),
});

const topicsRequest = z.object({ with: z.array(z.enum(TOPICS)) });

export function getGraph({ opened, query }: RouteContext): View {
  const { graph, clock } = opened.source;
  return buildView(graph, parseViewQuery(query), clock.now());
}

/**
 * Sends `status` and `view` at once, and again if the viewer's rights change. Otherwise, `status` and `delta`,
 * and the topics that were asked for.
 */
export async function streamGraph(context: RouteContext): Promise<Response> {
  const { opened, viewer } = context;
  const query = parseViewQuery(context.query);
  const topics = new Set(parseInput(topicsRequest, { with: context.query.getAll('with') }).with);
  let source = await opened.refresh();
  return eventStream(context, ({ send, end }) => {
    let stopFollowing = followView(source, query, send);
    function turnTo(current: Source): void {
      if (current === source) return;
      stopFollowing();
      source = current;
      stopFollowing = followView(source, query, send);
    }
    const stopChecking = viewer.person && recheck(() => opened.refresh(), turnTo, end);
    const topicStops = [...topics].map((topic) => followTopic(opened, topic, send));
    return () => {
      for (const stop of topicStops) stop();
      stopChecking?.();
      stopFollowing();
    };
  });
}

function parseViewQuery(query: URLSearchParams): ViewQuery {
  const one = (name: string): string | undefined => query.get(name) || undefined;
  const expand = query.getAll('expand').sort();
  return parseInput(viewRequest, { lens: one('lens'), focus: one('focus'), expand, filter: one('filter') });
}
