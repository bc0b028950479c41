import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { offPath } from '@/lib/view/paths';
import { Loading } from '../../ui/placeholder';
import type { GraphProps } from '../graph-props';
import { EdgeLabels } from './edge-labels';
import type { Direction } from './geometry';
import { NodeCard } from './node-card';
import { Surface } from './surface';
import { useCanvasKeys } from './use-canvas-keys';
import { useLayout } from './use-layout';
import { ZoomButtons } from './zoom-buttons';

export interface GraphCanvasProps extends GraphProps {
  direction: Direction;
  /** Cards keep their places until this changes, as it should when a person folds or unfolds something. */
  edition: string;
  /** The node to keep in sight, if the drawing is too large to show whole. */
  subject?: string;
  /** Nodes to dim whatever is selected. */
  faded?: ReadonlySet<string>;
}

export function GraphCanvas(props: GraphCanvasProps): ReactNode {
  const { view, direction, markOf, selected, faded, isPicked } = props;
  const container = useRef<HTMLDivElement>(null);
  const [surface, setSurface] = useState<Surface>();
  const layout = useLayout(view, direction, props.edition, container);
  const onKeyDown = useCanvasKeys(props, layout, surface?.viewport);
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
  const onResize = useEffectEvent(() => {
    if (selected !== undefined) surface?.viewport.reveal(selected);
  });
  const subject = useEffectEvent(() => selected ?? props.subject);

  useEffect(() => {
    if (!container.current) return;
    const created = new Surface(container.current, { onTap, onDoubleTap, onResize });
    setSurface(created);
    return () => created.close();
  }, []);

  useEffect(() => {
    if (layout) surface?.draw(view, layout, dimmed);
  }, [surface, view, layout, dimmed]);

  // Before the paint, so that no card is seen where it will not stay.
  useLayoutEffect(() => {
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
      <div
        role="application"
        aria-label={`A graph of ${view.nodes.length} cards and ${view.edges.length} arrows. The arrow keys select a card.`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerUp={({ currentTarget }) => currentTarget.focus({ preventScroll: true })}
        className="absolute inset-0 -outline-offset-2"
      >
        <div ref={container} aria-hidden className="relative size-full cursor-grab active:cursor-grabbing" />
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
      {surface && <ZoomButtons viewport={surface.viewport} />}
    </div>
  );
}
