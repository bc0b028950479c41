import clsx from 'clsx';
import { useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { Button } from './button';

interface PagedListProps<Item> {
  items: readonly Item[];
  /** Returns an `li` with a key. */
  children: (item: Item, index: number) => ReactNode;
  /** How many are shown at first. */
  first?: number;
  className?: string;
}

const PAGE_SIZE = 200;

/** A list that stays quick with thousands of items, and says how many it has not shown. */
export function PagedList<Item>({
  items,
  children,
  first = PAGE_SIZE,
  className,
}: PagedListProps<Item>): ReactNode {
  const [limit, setLimit] = useState(first);
  const rest = items.length - limit;
  const list = useRef<HTMLUListElement>(null);

  /** The button moves down or goes away, so the keyboard goes on from the first new item instead. */
  function showMore(): void {
    flushSync(() => setLimit(limit + PAGE_SIZE));
    const firstNew = list.current?.children[limit];
    if (!(firstNew instanceof HTMLElement)) return;
    firstNew.tabIndex = -1;
    firstNew.focus();
  }

  return (
    <ul ref={list} className={clsx('min-w-0 *:-outline-offset-2', className)}>
      {items.slice(0, limit).map(children)}
      {rest > 0 && (
        <li>
          <Button variant="quiet" className="w-full -outline-offset-2" onClick={showMore}>
            {rest > PAGE_SIZE ? `Show ${PAGE_SIZE} of the other ${rest}` : `Show ${rest} more`}
          </Button>
        </li>
      )}
    </ul>
  );
}
