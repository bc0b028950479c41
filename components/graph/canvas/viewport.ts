import type { Core } from 'cytoscape';
import { CARD, type Layout, type Point } from './geometry';
import { firstCard } from './neighbours';

/** Any smaller and the cards cannot be read, so a larger drawing opens on a part of itself. */
const LEAST_OPENING_ZOOM = 0.9;
const MARGIN = 24;
/** Below the drawing, so that its last cards can be got out from under the zoom buttons. */
const BOTTOM_MARGIN = 60;
const ZOOM_STEP = 1.25;
const GLIDE_MS = 400;

/** How wide a drawing may be if it is to open whole in an area. */
export function widthThatFits(areaWidth: number): number {
  return Math.max(CARD.width, (areaWidth - 2 * MARGIN) / LEAST_OPENING_ZOOM);
}

/** Which part of the drawing is in sight. */
export class Viewport {
  private layout?: Layout;
  private isPlacedByHand = false;

  constructor(private readonly cy: Core) {
    cy.on('dragpan scrollzoom pinchzoom tap', () => (this.isPlacedByHand = true));
  }

  /** Opens on a new layout. Once a person has taken over, it holds still what they are looking at. */
  adopt(layout: Layout, subject?: string): void {
    const earlier = this.layout;
    this.layout = layout;
    if (earlier && layout.isAmended) {
      if (subject !== undefined && hasMoved(subject, earlier, layout)) this.reveal(subject);
    } else if (earlier && this.isPlacedByHand) this.holdStill(earlier, layout, subject);
    else this.frame(LEAST_OPENING_ZOOM, subject);
  }

  fit(): void {
    this.isPlacedByHand = true;
    this.frame(this.cy.minZoom());
  }

  /** In for a positive number of steps, and out for a negative one. */
  zoom(steps: number): void {
    this.isPlacedByHand = true;
    const renderedPosition = { x: this.cy.width() / 2, y: this.cy.height() / 2 };
    this.cy.zoom({ level: this.cy.zoom() * ZOOM_STEP ** steps, renderedPosition });
  }

  /** Scrolls as far as the drawing goes. Returns whether it moved. */
  scroll(by: Point): boolean {
    if (!this.layout) return false;
    const { cy } = this;
    const within = (pan: number, wanted: number, least: number): number =>
      Math.min(Math.max(wanted, Math.min(pan, least)), Math.max(pan, MARGIN));
    const { x, y } = cy.pan();
    const next = {
      x: within(x, x - by.x, cy.width() - MARGIN - this.layout.width * cy.zoom()),
      y: within(y, y - by.y, cy.height() - BOTTOM_MARGIN - this.layout.height * cy.zoom()),
    };
    if (next.x === x && next.y === y) return false;
    this.isPlacedByHand = true;
    cy.stop(true).pan(next);
    return true;
  }

  /** Pans just far enough to bring a card into sight. */
  reveal(id: string): void {
    const place = this.layout?.places.get(id);
    if (!place) return;
    this.isPlacedByHand = true;
    const { x1, x2, y1, y2 } = this.cy.stop(true).resize().extent();
    const shift = (middle: number, size: number, from: number, to: number): number => {
      const short = Math.max(0, from - (middle - size / 2));
      const over = Math.max(0, middle + size / 2 - to);
      return (short - over) * this.cy.zoom() + Math.sign(short - over) * MARGIN;
    };
    this.cy.panBy({ x: shift(place.x, CARD.width, x1, x2), y: shift(place.y, CARD.height, y1, y2) });
  }

  /** Keeps a card in the middle, as far as the drawing's edges allow, until a person takes over. */
  follow(id: string): void {
    if (!this.layout || this.isPlacedByHand) return;
    const duration = matchMedia('(prefers-reduced-motion)').matches ? 0 : GLIDE_MS;
    this.cy
      .stop(true)
      .animate({ pan: this.panTo(this.layout, this.cy.zoom(), id) }, { duration, easing: 'ease-in-out' });
  }

  private frame(leastZoom: number, subject?: string): void {
    if (!this.layout) return;
    const room = this.room();
    const zoom = Math.max(
      leastZoom,
      Math.min(1, room.width / this.layout.width, room.height / this.layout.height),
    );
    this.cy.stop(true).viewport({ zoom, pan: this.panTo(this.layout, zoom, subject) });
  }

  private panTo({ width, height, places }: Layout, zoom: number, subject?: string): Point {
    const room = this.room();
    const middle = places.get(subject ?? '') ?? places.get(firstCard(places) ?? '') ?? { x: 0, y: 0 };
    const pan = (available: number, size: number, wanted: number): number => {
      const spare = available - size * zoom;
      return MARGIN + (spare >= 0 ? spare / 2 : Math.min(0, Math.max(spare, available / 2 - wanted * zoom)));
    };
    return { x: pan(room.width, width, middle.x), y: pan(room.height, height, middle.y) };
  }

  private room(): { width: number; height: number } {
    this.cy.resize();
    return { width: this.cy.width() - 2 * MARGIN, height: this.cy.height() - 2 * MARGIN };
  }

  private holdStill(before: Layout, after: Layout, subject?: string): void {
    const { x1, y1, w, h } = this.cy.extent();
    const offCentre = ([id, { x, y }]: [string, Point]): number =>
      id === subject ? -1 : Math.hypot(x - x1 - w / 2, y - y1 - h / 2);
    const [anchor] = [...before.places]
      .filter(([id]) => after.places.has(id))
      .sort((a, b) => offCentre(a) - offCentre(b));
    const now = anchor && after.places.get(anchor[0]);
    if (!anchor || !now) {
      this.frame(LEAST_OPENING_ZOOM, subject);
      return;
    }
    const zoom = this.cy.zoom();
    this.cy.panBy({ x: (anchor[1].x - now.x) * zoom, y: (anchor[1].y - now.y) * zoom });
  }
}

function hasMoved(id: string, before: Layout, after: Layout): boolean {
  const [from, to] = [before.places.get(id), after.places.get(id)];
  return from?.x !== to?.x || from?.y !== to?.y;
}
