/** A place in a text, which moves a line at a time. An array of a large file's lines would be as large as the file. */
export class Lines {
  offset = 0;
  /** Counting from 1. */
  number = 1;
  /** So that many documents on one long line do not each look for its end. */
  private known = { number: 0, end: 0 };

  constructor(readonly text: string) {}

  get isAtEnd(): boolean {
    return this.offset >= this.text.length;
  }

  /** From the place to the end of its line. */
  get rest(): string {
    return this.text.slice(this.offset, this.endOfLine());
  }

  /** Leaving the loop leaves the place at that line. */
  *onward(): Generator<string> {
    while (!this.isAtEnd) {
      yield this.rest;
      this.next();
    }
  }

  next(): void {
    this.offset = this.endOfLine() + 1;
    this.number += 1;
  }

  private endOfLine(): number {
    if (this.known.number !== this.number) {
      const end = this.text.indexOf('\n', this.offset);
      this.known = { number: this.number, end: end < 0 ? this.text.length : end };
    }
    return this.known.end;
  }
}
