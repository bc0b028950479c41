import type { ReactNode } from 'react';

/** Keeps a note from passing for the words of whoever took the snapshot. */
export function AddedLater({ by }: { by?: string }): ReactNode {
  if (by === undefined) return null;
  return <span className="text-muted font-normal">Added later{by && ` by ${by}`}: </span>;
}
