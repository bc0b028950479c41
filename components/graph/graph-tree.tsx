import clsx from 'clsx';
import { Check, ChevronRight } from 'lucide-react';
import { useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import { namespaceOf } from '@/lib/view/node-fields';
import { toTree, type TreeRow } from '@/lib/view/paths';
import { useUrl } from '../navigation/use-url';
import { MarkLabel } from '../ui/mark';
import { ShortRef } from '../ui/names';
import { FoldedCount } from './canvas/node-card';
import type { GraphProps } from './graph-props';
import { wordsOfEdge } from './relation-words';

type Line = TreeRow & { level: number; parent?: string };

/** A narrow tree needs its width for the names. */
const INDENT = 'min(20px, 2.25cqw)';
/** More would make a link longer than a server takes. */
const MOST_CLOSED = 60;

/** The content of the graph, for the keyboard and for screen readers. */
export function GraphTree({
  view,
  markOf,
  selected,
  onSelect,
  onOpen,
  isPicked,
  onPick,
}: GraphProps): ReactNode {
  const { params, update } = useUrl();
  // The page follows the URL a moment late, and the next key may come sooner than that.
  const [closed, setClosed] = useState(() => new Set(params.getAll('closed')));
  const [focused, setFocused] = useState<string>();
  const lines = useMemo(() => flatten(toTree(view), closed), [view, closed]);
  const tabStop = lines.find(({ key }) => key === focused) ?? lines[0];

  function toggle(key: string): void {
    const keys = closed.has(key) ? [...closed].filter((other) => other !== key) : [...closed, key];
    setClosed(new Set(keys));
    update({ closed: keys.slice(-MOST_CLOSED) });
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>, line: Line, index: number): void {
    const siblings = event.currentTarget.parentElement?.children;
    const moveTo = (target: number): void => (siblings?.[target] as HTMLElement | undefined)?.focus();
    const isOpen = line.children.length > 0 && !closed.has(line.key);
    const actions: Record<string, () => void> = {
      ArrowDown: () => moveTo(index + 1),
      ArrowUp: () => moveTo(index - 1),
      Home: () => moveTo(0),
      End: () => moveTo(lines.length - 1),
      ArrowLeft: () =>
        isOpen ? toggle(line.key) : moveTo(lines.findIndex(({ key }) => key === line.parent)),
      ArrowRight() {
        if (isOpen) moveTo(index + 1);
        else if (closed.has(line.key)) toggle(line.key);
        else if (line.node.folded) onOpen(line.node);
      },
      Enter: () => onSelect(line.node),
      ' ': () => onPick?.(line.node),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  return (
    <div
      role="tree"
      aria-label="Objects"
      className="bg-panel @container relative min-h-0 flex-1 overflow-y-auto p-2 pb-20"
    >
      {lines.map((line, index) => {
        const { key, node, edge, level, children } = line;
        const isParent = children.length > 0;
        return (
          <div
            key={key}
            role="treeitem"
            aria-level={level}
            aria-expanded={isParent ? !closed.has(key) : undefined}
            aria-selected={node.id === selected}
            tabIndex={line === tabStop ? 0 : -1}
            onFocus={() => setFocused(key)}
            onKeyDown={(event) => onKeyDown(event, line, index)}
            onClick={(event) => (event.shiftKey ? onPick?.(node) : onSelect(node))}
            onDoubleClick={() => onOpen(node)}
            style={{ paddingLeft: `calc(${level - 1} * ${INDENT})` }}
            className="hover:bg-wash/60 aria-selected:bg-wash flex h-8 cursor-pointer items-center gap-2 rounded-md pr-3 -outline-offset-2 select-none"
          >
            <span
              className={clsx('text-muted py-2 pl-2', !isParent && 'invisible')}
              onClick={(event) => {
                event.stopPropagation();
                toggle(key);
              }}
            >
              <ChevronRight className={clsx('transition-transform', !closed.has(key) && 'rotate-90')} />
            </span>
            {edge && (
              <span className="text-muted shrink-0 rounded border px-1.5 text-xs/4.5">
                {wordsOfEdge(edge)}
              </span>
            )}
            <ShortRef of={node} />
            {isPicked?.(node) && (
              <Check role="img" aria-label="picked" className="bg-ink text-panel size-4 rounded-full p-0.5" />
            )}
            <span className="text-muted min-w-12 flex-1 truncate text-xs @max-2xl:hidden">
              {namespaceOf(node)}
            </span>
            <span className="ml-auto">
              <FoldedCount node={node} />
            </span>
            <span className="flex w-20 shrink-0">
              {node.type !== 'finalizer' && <MarkLabel mark={markOf(node)} />}
            </span>
          </div>
        );
      })}
    </div>
  );
}

function flatten(rows: TreeRow[], closed: ReadonlySet<string>, level = 1, parent?: string): Line[] {
  return rows.flatMap((row) => [
    { ...row, level, parent },
    ...(closed.has(row.key) ? [] : flatten(row.children, closed, level + 1, row.key)),
  ]);
}
