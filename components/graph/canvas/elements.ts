import type { ElementDefinition, StylesheetJson } from 'cytoscape';
import type { View } from '@/lib/view/view';
import { CARD, type Layout, type Point } from './geometry';

/** Cytoscape draws the edges and takes the gestures. Its nodes are unseen, and lie under the cards. */

export function stylesheetFor(container: HTMLElement): StylesheetJson {
  const colour = (name: string): string => getComputedStyle(container).getPropertyValue(`--color-${name}`);
  const inked = (name: string): object => ({
    'line-color': colour(name),
    'target-arrow-color': colour(name),
  });
  return [
    { selector: 'core', style: { 'active-bg-opacity': 0, 'selection-box-opacity': 0 } as object },
    {
      selector: 'node',
      style: { ...CARD, shape: 'rectangle', 'background-opacity': 0, 'overlay-opacity': 0 },
    },
    {
      selector: 'edge',
      style: {
        ...inked('edge'),
        width: 1.25,
        'z-index': 1,
        events: 'no',
        'curve-style': 'straight',
        'target-arrow-shape': 'triangle',
        'arrow-scale': 0.85,
        'source-endpoint': 'data(start)',
        'target-endpoint': 'data(end)',
      },
    },
    {
      selector: 'edge.bent',
      style: {
        'curve-style': 'round-segments',
        'edge-distances': 'endpoints',
        'segment-weights': 'data(weights)',
        'segment-distances': 'data(distances)',
        'segment-radii': [6],
      } as object,
    },
    { selector: 'edge.strong', style: { ...inked('muted'), width: 1.75 } },
    { selector: 'edge.inferred', style: { 'line-style': 'dashed', 'line-dash-pattern': [4, 4] } },
    { selector: 'edge.dimmed', style: { ...inked('line'), 'z-index': 0 } },
  ];
}

export function elementsOf(view: View, layout: Layout, dimmed: ReadonlySet<string>): ElementDefinition[] {
  const nodes = view.nodes.flatMap(({ id }): ElementDefinition[] => {
    const place = layout.places.get(id);
    return place ? [{ data: { id }, position: { ...place }, grabbable: false, pannable: true }] : [];
  });
  const edges = view.edges.flatMap(({ id, from, to, relation, inferred }): ElementDefinition[] => {
    const [start, ...bends] = layout.routes.get(id)?.points ?? [];
    const end = bends.pop();
    const source = layout.places.get(from);
    const target = layout.places.get(to);
    if (!start || !end || !source || !target) return [];
    const course = { start: offset(start, source), end: offset(end, target), ...segments(start, bends, end) };
    const traits = {
      bent: bends.length > 0,
      strong: ['uses', 'protects', 'waits-for'].includes(relation),
      inferred,
      dimmed: dimmed.has(from) || dimmed.has(to),
    };
    const classes = Object.entries(traits).flatMap(([trait, applies]) => (applies ? [trait] : []));
    return [{ data: { id, source: from, target: to, ...course }, classes }];
  });
  return [...nodes, ...edges];
}

function offset(point: Point, middle: Point): string {
  return `${(point.x - middle.x).toFixed(1)}px ${(point.y - middle.y).toFixed(1)}px`;
}

/** Cytoscape takes a bend as how far along the straight line it is, and how far to the side of it. */
function segments(start: Point, bends: Point[], end: Point): { weights: number[]; distances: number[] } {
  const line = { x: end.x - start.x, y: end.y - start.y };
  const length = Math.hypot(line.x, line.y);
  const relative = bends.map(({ x, y }) => ({ x: x - start.x, y: y - start.y }));
  return {
    weights: relative.map(({ x, y }) => (x * line.x + y * line.y) / length ** 2),
    distances: relative.map(({ x, y }) => (y * line.x - x * line.y) / length),
  };
}
