import type { ElkLabel, ElkNode } from 'elkjs/lib/elk-api';
import { groupBy } from '@/lib/model/group-by';
import type { ViewEdge } from '@/lib/view/view';
import { isBox, TALL_CARD, type Direction } from '../geometry';
import { labelOf, lineOf } from '../lines';
import type { Island } from './island';

const LABEL = { height: 16, widthPerLetter: 7.5, padding: 8 };
const NO_PADDING = '[top=0,left=0,bottom=0,right=0]';

/** Cards and arrows go by their places in the island, so that islands of one shape give the same graph. */
export function toElkGraph(
  { nodes, edges, sizeOf, layers }: Island,
  direction: Direction,
  gap: number,
): ElkNode {
  const cardIds = new Map(nodes.map(({ id }, index) => [id, `card ${index}`]));
  // Arrows of one style share a trunk where they fan in, or in a tree where they fan out. Both at once would be ambiguous.
  const fansOut = new Set(edges.map(({ to }) => to)).size === edges.length;
  const trunkEnd = fansOut ? 'from' : 'to';
  const trunkOf = (edge: ViewEdge): string => `${cardIds.get(edge[trunkEnd])} ${lineOf(edge)}`;
  const trunksAt = groupBy(edges, (edge) => edge[trunkEnd]);
  const elkEdges = edges.map((edge, index) => ({
    id: `arrow ${index}`,
    sources: [fansOut ? trunkOf(edge) : (cardIds.get(edge.from) ?? '')],
    targets: [fansOut ? (cardIds.get(edge.to) ?? '') : trunkOf(edge)],
    labels: labelsFor(edge),
  }));
  // A label gets a layer of its own, and so the spacing twice. That still has to hold an arrowhead.
  const isMostlyLabelled = elkEdges.filter(({ labels }) => labels).length > edges.length / 2;
  // The arrows between boxes have to be seen from far out.
  const hasBoxes = nodes.some(({ id }) => isBox(sizeOf(id)));
  return {
    id: 'island',
    children: nodes.map(({ id }) => ({
      id: cardIds.get(id) ?? '',
      ...sizeOf(id),
      // ELK reads a given layer from where the card stands.
      ...(layers && { x: 0, y: (layers.get(id) ?? 0) * 2 * TALL_CARD.height }),
      layoutOptions: { 'elk.alignment': direction === 'DOWN' ? 'TOP' : 'LEFT' },
      ports: [...new Set(trunksAt.get(id)?.map(trunkOf))].map((port) => ({ id: port })),
    })),
    edges: elkEdges,
    layoutOptions: {
      'elk.algorithm': 'layered',
      'elk.direction': direction,
      'elk.padding': NO_PADDING,
      'elk.spacing.nodeNode': String(direction === 'DOWN' ? gap : 12),
      'elk.spacing.edgeNode': '12',
      'elk.spacing.edgeEdge': '8',
      'elk.layered.spacing.nodeNodeBetweenLayers': hasBoxes ? '56' : isMostlyLabelled ? '14' : '32',
      'elk.layered.spacing.edgeNodeBetweenLayers': '14',
      'elk.layered.spacing.edgeEdgeBetweenLayers': '8',
      'elk.layered.layering.strategy': layers ? 'INTERACTIVE' : 'NETWORK_SIMPLEX',
      // Straight arrows would cost a screen of empty room between boxes, and make given layers wider than meant.
      'elk.layered.nodePlacement.strategy': hasBoxes || layers ? 'SIMPLE' : 'NETWORK_SIMPLEX',
      'elk.layered.considerModelOrder.strategy': 'NODES_AND_EDGES',
    },
  };
}

function labelsFor(edge: ViewEdge): ElkLabel[] | undefined {
  const text = labelOf(edge);
  if (text === undefined) return undefined;
  const width = text.length * LABEL.widthPerLetter + LABEL.padding;
  return [{ text, width, height: LABEL.height, layoutOptions: { 'elk.edgeLabels.inline': 'true' } }];
}
