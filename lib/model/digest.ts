import fnv1a from '@sindresorhus/fnv1a';

/** A short stand-in for a long key, fit for a URL. Marks in clusters hold these, so it must not change. Pages use it too. */
export function digest(key: string): string {
  return fnv1a(key, { size: 64 }).toString(36);
}
