import { Maximize, Minus, Plus } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useRef, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { offPath } from '@/lib/view/paths';
import type { View, ViewNode } from '@/lib/view/view';
import { Button } from '../../ui/button';
import type { Mark } from '../../ui/mark';
import { Loading } from '../../ui/placeholder';
import { EdgeLabels } from './edge-labels';
import type { Direction } from './geometry';
import { NodeCard } from './node-card';
import { Surface } from './surface';
import { useLayout } from './use-layout';

const ZOOM_STEP = 1.25;

export interface GraphProps {
  view: View;
  markOf: (node: ViewNode) => Mark;
  selected?: string;
  onSelect: (node?: ViewNode) => void;
  onOpen: (node: ViewNode) => void;
  isPicked?: (node: ViewNode) => boolean;
  onPick?: (node: ViewNode) => void;
}

export interface GraphCanvasProps extends GraphProps {
  direction: Direction;
  /** The node to keep in sight, if the drawing is too large to show whole. */
  subject?: string;
  /** Nodes to dim whatever is selected. */
  faded?: ReadonlySet<string>;
}

export function GraphCanvas(props: GraphCanvasProps): ReactNode {
  const { view, direction, markOf, selected, faded, isPicked } = props;
  const container = useRef<HTMLDivElement>(null);
  const [surface, setSurface] = useState<Surface>();
  const layout = useLayout(view, direction, container);
  const dimmed = useMemo(
    () => new Set([...offPath(view, selected), ...(faded ?? [])]),
    [view, selected, faded],
  );

  const onTap = useEffectEvent((id: string | undefined, withShift: boolean) => {
    const node = view.nodes.find((candidate) => candidate.id === id);
    if (node && withShift && props.onPick) props.onPick(node);
    else props.onSelect(node);
  });
  const onDoubleTap = useEffectEvent((id: string) => {
    const node = view.nodes.find((candidate) => candidate.id === id);
    if (node) props.onOpen(node);
  });
  const subject = useEffectEvent(() => selected ?? props.subject);

  useEffect(() => {
    if (!container.current) return;
    const created = new Surface(container.current, { onTap, onDoubleTap });
    setSurface(created);
    return () => created.close();
  }, []);

  useEffect(() => {
    if (layout) surface?.draw(view, layout, dimmed);
  }, [surface, view, layout, dimmed]);

  useEffect(() => {
    if (layout) surface?.viewport.adopt(layout, subject());
  }, [surface, layout]);

  useEffect(() => {
    if (props.subject !== undefined && selected === undefined) surface?.viewport.follow(props.subject);
  }, [surface, props.subject, selected]);

  useEffect(() => {
    if (selected !== undefined) surface?.viewport.reveal(selected);
  }, [surface, selected]);

  const cards = view.nodes.map((node) => {
    const place = layout?.places.get(node.id);
    if (!place) return null;
    const flags = {
      isSelected: node.id === selected,
      isDimmed: dimmed.has(node.id),
      isPicked: !!isPicked?.(node),
    };
    return <NodeCard key={node.id} node={node} mark={markOf(node)} place={place} {...flags} />;
  });

  return (
    <div className="dotted bg-page relative isolate flex min-h-0 min-w-0 flex-1 overflow-clip">
      <div className="absolute inset-0">
        <div
          ref={container}
          role="img"
          aria-label={`A graph of ${view.nodes.length} cards and ${view.edges.length} arrows`}
          className="relative size-full cursor-grab active:cursor-grabbing"
        />
      </div>
      {!layout && <Loading>Laying out</Loading>}
      {layout &&
        surface &&
        createPortal(
          <>
            <EdgeLabels edges={view.edges} layout={layout} dimmed={dimmed} />
            {cards}
          </>,
          surface.overlay,
        )}
      <div className="card absolute bottom-3 left-3 flex shadow-xs">
        <Button
          variant="quiet"
          square
          aria-label="Zoom out"
          onClick={() => surface?.viewport.zoomBy(1 / ZOOM_STEP)}
        >
          <Minus />
        </Button>
        <Button
          variant="quiet"
          square
          aria-label="Zoom in"
          onClick={() => surface?.viewport.zoomBy(ZOOM_STEP)}
        >
          <Plus />
        </Button>
        <Button
          variant="quiet"
          square
          aria-label="Fit the whole graph"
          onClick={() => surface?.viewport.fit()}
        >
          <Maximize />
        </Button>
      </div>
    </div>
  );
}
