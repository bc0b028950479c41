import { Problem } from '@/lib/model/problem';
import { openSandbox } from '../open-sandbox';
import type { RouteContext } from '../route';

export async function resetSandbox({ app, opened }: RouteContext): Promise<{ id: string }> {
  if (opened.type !== 'sandbox')
    throw new Problem('conflict', `"${opened.id}" is not a sandbox, so it cannot be reset.`);
  const fresh = await openSandbox(opened.source.graph.ecosystems);
  await app.sources.put(fresh);
  return { id: fresh.id };
}
