import cytoscape, { type Core, type EventObject, type NodeSingular } from 'cytoscape';
import type { View } from '@/lib/view/view';
import { Drawing } from './drawing';
import { elementsOf, stylesheetFor } from './elements';
import type { Layout } from './geometry';
import { Viewport } from './viewport';

interface Gestures {
  /** With no id, the background was tapped. */
  onTap: (id: string | undefined, withShift: boolean) => void;
  onDoubleTap: (id: string) => void;
  onResize: () => void;
}

/** A Cytoscape canvas, and over it a layer for HTML that pans and zooms along. */
export class Surface {
  /** Text here is crisp at any zoom, takes the theme, and can be found in the page. */
  readonly overlay = document.createElement('div');
  readonly viewport: Viewport;
  private readonly cy: Core;
  private readonly closing = new AbortController();
  private readonly drawing: Drawing;
  private readonly resizes: ResizeObserver;

  constructor(container: HTMLElement, { onTap, onDoubleTap, onResize }: Gestures) {
    const cy = cytoscape({
      container,
      style: stylesheetFor(container),
      layout: { name: 'preset' },
      minZoom: 0.1,
      maxZoom: 1.75,
      boxSelectionEnabled: false,
      autounselectify: true,
    });
    this.cy = cy;
    this.drawing = new Drawing(cy);
    this.viewport = new Viewport(cy);

    // It is inside the container, so a drag or a scroll that starts on a card still reaches Cytoscape.
    this.overlay.className = 'absolute top-0 left-0 origin-top-left';
    container.append(this.overlay);
    cy.on('viewport', () => {
      const { x, y } = cy.pan();
      this.overlay.style.transform = `translate(${x}px, ${y}px) scale(${cy.zoom()})`;
    });

    const idOf = ({ target }: EventObject): string | undefined =>
      target === cy ? undefined : (target as NodeSingular).id();
    cy.on('tap', (event) => onTap(idOf(event), event.originalEvent.shiftKey));
    cy.on('dbltap', 'node', (event) => onDoubleTap((event.target as NodeSingular).id()));

    const { signal } = this.closing;
    const restyle = (): void => void cy.style(stylesheetFor(container));
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', restyle, { signal });
    // Cytoscape remembers where its container is, and a banner or a scroll may have moved it since.
    container.addEventListener('pointerenter', () => cy.resize(), { signal });
    // On the parent, so that it comes before Cytoscape, which would zoom.
    container.parentElement?.addEventListener('wheel', (event) => this.onWheel(event), {
      signal,
      capture: true,
      passive: false,
    });
    this.resizes = new ResizeObserver(onResize);
    this.resizes.observe(container);
  }

  draw(view: View, layout: Layout, dimmed: ReadonlySet<string>): void {
    this.drawing.show(elementsOf(view, layout, dimmed));
  }

  close(): void {
    this.closing.abort();
    this.drawing.stop();
    this.resizes.disconnect();
    this.cy.destroy();
  }

  /** Drawings grow downwards, so the wheel scrolls. A pinch arrives as the wheel with Ctrl, and zooms. */
  private onWheel(event: WheelEvent): void {
    if (event.ctrlKey || event.metaKey) return;
    event.stopPropagation();
    const { deltaX, deltaY, shiftKey } = event;
    const by = shiftKey && deltaX === 0 ? { x: deltaY, y: 0 } : { x: deltaX, y: deltaY };
    // At the drawing's end, whatever is around it scrolls on.
    if (this.viewport.scroll(by)) event.preventDefault();
  }
}
