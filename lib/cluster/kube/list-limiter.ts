import pLimit from 'p-limit';

const LISTS_AT_ONCE = 32;

export type ListLimiter = <Result>(list: () => Promise<Result>) => Promise<Result>;

/** Limits concurrent lists. A slow one continues but gives up its slot, so that kinds that hang cannot block the rest. */
export function listLimiter(slowMs: number): ListLimiter {
  const limit = pLimit(LISTS_AT_ONCE);
  return async (list) => {
    const release = await new Promise<() => void>((begin) => {
      void limit(() => new Promise<void>((end) => begin(end)));
    });
    const timer = setTimeout(release, slowMs);
    try {
      return await list();
    } finally {
      clearTimeout(timer);
      release();
    }
  };
}
