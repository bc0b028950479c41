import type { ElkExtendedEdge, ElkNode, ElkShape } from 'elkjs/lib/elk-api';
import type { View } from '@/lib/view/view';
import { toElkGraph } from './elk-graph';
import { startElk } from './elk-worker';
import type { Direction, Layout, Point, Route } from './geometry';

/** Stacks from one composition have one shape, which is laid out once for them all. */
const underWay = new Map<string, Promise<ElkNode>>();

/** Layers a connected view. */
export async function layOutWithElk(island: View, direction: Direction): Promise<Layout> {
  const graph = toElkGraph(island, direction);
  const shape = JSON.stringify(graph);
  const result =
    underWay.get(shape) ??
    startElk()
      .layout(graph)
      .finally(() => underWay.delete(shape));
  underWay.set(shape, result);
  const { width = 0, height = 0, children = [], edges = [] } = await result;
  return {
    width,
    height,
    places: new Map(island.nodes.map(({ id }, index) => [id, middleOf(children[index])])),
    routes: new Map(island.edges.map(({ id }, index) => [id, routeOf(edges[index])])),
  };
}

function middleOf({ x = 0, y = 0, width = 0, height = 0 }: ElkShape = {}): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

function routeOf({ sections = [], labels = [] }: Partial<ElkExtendedEdge> = {}): Route {
  const points = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
    startPoint,
    ...bendPoints,
    endPoint,
  ]);
  return { points, label: labels.map(middleOf)[0] };
}
