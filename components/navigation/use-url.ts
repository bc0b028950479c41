import { usePathname, useSearchParams, type ReadonlyURLSearchParams } from 'next/navigation';

/** An undefined, empty or false value leaves its parameter out. */
export type Params = Record<string, string | readonly string[] | boolean | undefined>;

interface Url {
  params: ReadonlyURLSearchParams;
  /** A link to another page that stays on this page's source. */
  href: (path: string, params?: Params) => string;
  /** Changes some of this page's parameters. With `push`, the back button undoes it. */
  update: (changes: Params, history?: 'push' | 'replace') => void;
}

/** All view state is in the URL, so that a link shows someone else the same thing. */
export function useUrl(): Url {
  const params = useSearchParams();
  const pathname = usePathname();
  return {
    params,
    href: (path, others) => withParams(path, '', { source: params.get('source') ?? undefined, ...others }),
    update(changes, history = 'replace') {
      // Next.js follows the History API, which spares the round trip that its router would make.
      window.history[`${history}State`](null, '', withParams(pathname, window.location.search, changes));
    },
  };
}

/** For a change that builds on a list: `params` follows the URL a moment late, and would lose the change before. */
export function latestValues(name: string): string[] {
  return new URLSearchParams(window.location.search).getAll(name);
}

export function withParams(path: string, search: string, changes: Params): string {
  const params = new URLSearchParams(search);
  for (const [name, value] of Object.entries(changes)) {
    params.delete(name);
    for (const item of [value].flat()) {
      if (item) params.append(name, String(item));
    }
  }
  // A slash is safe in a query, and links full of object names are easier to read with it.
  const query = params.toString().replaceAll('%2F', '/');
  return query ? `${path}?${query}` : path;
}
