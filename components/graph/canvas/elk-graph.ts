import type { ElkLabel, ElkNode } from 'elkjs/lib/elk-api';
import type { View, ViewEdge } from '@/lib/view/view';
import { wordsOfEdge } from '../relation-words';
import { CARD, type Direction } from './geometry';
import { hasLabel } from './labelled';

const LABEL = { height: 16, widthPerLetter: 6.2, padding: 8 };
const NO_PADDING = '[top=0,left=0,bottom=0,right=0]';

/** Cards and arrows go by their places in the view, so that views of one shape give the same graph. */
export function toElkGraph({ nodes, edges }: View, direction: Direction): ElkNode {
  const cardIds = new Map(nodes.map(({ id }, index) => [id, `card ${index}`]));
  const elkEdges = edges.map((edge, index) => ({
    id: `arrow ${index}`,
    sources: [cardIds.get(edge.from) ?? ''],
    targets: [cardIds.get(edge.to) ?? ''],
    labels: hasLabel(edge) ? [labelFor(edge)] : undefined,
  }));
  // A label gets a layer of its own, and so the spacing twice.
  const isMostlyLabelled = elkEdges.filter(({ labels }) => labels).length > edges.length / 2;
  const isTree = new Set(edges.map(({ to }) => to)).size === edges.length;
  return {
    id: 'island',
    children: [...cardIds.values()].map((id) => ({ id, ...CARD })),
    edges: elkEdges,
    layoutOptions: {
      'elk.algorithm': 'layered',
      'elk.direction': direction,
      'elk.padding': NO_PADDING,
      'elk.spacing.nodeNode': direction === 'DOWN' ? '20' : '12',
      'elk.layered.spacing.nodeNodeBetweenLayers': isMostlyLabelled ? '20' : '36',
      'elk.layered.spacing.edgeNodeBetweenLayers': '16',
      'elk.layered.spacing.edgeEdgeBetweenLayers': '8',
      'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
      'elk.layered.considerModelOrder.strategy': 'NODES_AND_EDGES',
      // Edges that share a trunk are tidy in a tree, but ambiguous anywhere else.
      'elk.layered.mergeEdges': String(isTree),
    },
  };
}

function labelFor(edge: ViewEdge): ElkLabel {
  const text = wordsOfEdge(edge);
  const width = text.length * LABEL.widthPerLetter + LABEL.padding;
  return { text, width, height: LABEL.height, layoutOptions: { 'elk.edgeLabels.inline': 'true' } };
}
