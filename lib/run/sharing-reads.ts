/**
 * Lets many readers of one thing share a request, as a run's streams do. A reader only ever joins a request
 * that has not been sent yet, so it sees all that happened before it asked.
 */
export function sharingReads<Value>(read: (id: string) => Promise<Value>): (id: string) => Promise<Value> {
  const latest = new Map<string, { result: Promise<Value>; isSent: boolean }>();
  return (id) => {
    const earlier = latest.get(id);
    if (earlier && !earlier.isSent) return earlier.result;
    const send = async (): Promise<Value> => {
      await earlier?.result.catch(() => undefined);
      next.isSent = true;
      try {
        return await read(id);
      } finally {
        if (latest.get(id) === next) latest.delete(id);
      }
    };
    const next = { result: send(), isSent: false };
    latest.set(id, next);
    return next.result;
  };
}
