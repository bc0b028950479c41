import type { Core, ElementDefinition } from 'cytoscape';

/** Cytoscape takes a millisecond over an element, so a large drawing is spread over some frames. */
const ELEMENTS_A_FRAME = 80;

/** Keeps Cytoscape's elements as they are wanted, and touches only those that differ. */
export class Drawing {
  private readonly drawn = new Map<string, string>();
  private frame = 0;

  constructor(private readonly cy: Core) {}

  /** An edge has to come after its nodes. */
  show(elements: ElementDefinition[]): void {
    this.stop();
    const wanted = new Set(elements.map(idOf));
    const unwanted = this.cy.elements().filter((element) => !wanted.has(element.id()));
    for (const removed of unwanted.remove()) this.drawn.delete(removed.id());
    this.draw(elements.filter((element) => this.drawn.get(idOf(element)) !== JSON.stringify(element)));
  }

  stop(): void {
    cancelAnimationFrame(this.frame);
  }

  private draw(queue: ElementDefinition[]): void {
    const batch = queue.splice(0, ELEMENTS_A_FRAME);
    const added = batch.filter((element) => !this.drawn.has(idOf(element)));
    const changed = batch.filter((element) => this.drawn.has(idOf(element)));
    for (const element of batch) this.drawn.set(idOf(element), JSON.stringify(element));
    this.cy.batch(() => {
      this.cy.add(added);
      for (const element of changed) this.cy.getElementById(idOf(element)).json(element);
    });
    if (queue.length > 0) this.frame = requestAnimationFrame(() => this.draw(queue));
  }
}

function idOf({ data }: ElementDefinition): string {
  return data.id ?? '';
}
