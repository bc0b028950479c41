/** A reader that is further behind than this is quicker to look at everything again. */
const MOST_KEPT = 5000;

/** The ids that have changed lately, for readers that each keep their own place. */
export class ChangeLog {
  private ids: string[] = [];
  private dropped = 0;

  /** The place after the latest change. */
  get end(): number {
    return this.dropped + this.ids.length;
  }

  add(id: string): void {
    if (this.ids.push(id) < 2 * MOST_KEPT) return;
    this.ids = this.ids.slice(MOST_KEPT);
    this.dropped += MOST_KEPT;
  }

  /** Nothing, if the log no longer reaches back that far. */
  since(place: number): string[] | undefined {
    return place < this.dropped ? undefined : this.ids.slice(place - this.dropped);
  }
}
