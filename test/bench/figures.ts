/** One measured figure, beside its baseline and its target. */
export interface Figure {
  work: string;
  measured: string;
  baseline?: string;
  /** Both are absent for a figure that is only reported. */
  target?: string;
  isMet?: boolean;
}

/** Returns whether every target is met. */
export function report(title: string, figures: Figure[]): boolean {
  console.log(`\n${title}`);
  console.table(
    figures.map(({ work, measured, baseline = '', target = '', isMet }) => ({
      work,
      measured,
      baseline,
      target,
      result: isMet === undefined ? '' : isMet ? 'met' : 'MISSED',
    })),
  );
  return figures.every(({ isMet }) => isMet !== false);
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function percentile(values: readonly number[], share: number): number {
  if (values.length === 0) throw new Error('Nothing was measured.');
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)]!;
}
