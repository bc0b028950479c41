import clsx from 'clsx';
import { Check, Layers } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { namespaceOf } from '@/lib/view/node-fields';
import type { ViewNode } from '@/lib/view/view';
import { MarkLabel, type Mark, type Tone } from '../../ui/mark';
import { Breakable, Name } from '../../ui/names';
import { isAbsent } from '../node-marks';
import { CARD, type Point } from './geometry';

const LOOK_OF_TONE: Record<Tone, string> = {
  neutral: 'border-edge/50',
  good: 'border-edge/50',
  busy: 'border-busy/70 *:first:bg-busy/6',
  warn: 'border-warn/70 *:first:bg-warn/6',
  bad: 'border-bad/70 *:first:bg-bad/6',
};

/** Flat and grey, but not faint: it still has to be read to be chosen next. */
const DIMMED = 'bg-page border-line text-muted **:text-muted **:font-normal';

interface NodeCardProps {
  node: ViewNode;
  mark: Mark;
  place: Point;
  isSelected: boolean;
  isPicked: boolean;
  isDimmed: boolean;
}

export const NodeCard = memo(function NodeCard(props: NodeCardProps): ReactNode {
  const { node, mark, place, isSelected, isPicked, isDimmed } = props;
  const isRemark = node.type === 'finalizer' || node.type === 'controller';
  return (
    <div
      data-card={`${node.kind}/${node.name}`}
      data-dimmed={isDimmed || undefined}
      style={{ ...CARD, left: place.x - CARD.width / 2, top: place.y - CARD.height / 2 }}
      className={clsx(
        'hover:border-ink absolute cursor-pointer rounded-lg border select-none',
        isDimmed
          ? DIMMED
          : [
              LOOK_OF_TONE[mark.tone],
              isAbsent(node) ? 'bg-page' : isRemark ? 'bg-wash' : 'bg-panel shadow-xs',
            ],
        isAbsent(node) && 'border-dashed',
        node.type === 'group' &&
          !isDimmed &&
          'shadow-[4px_4px_0_-1px_var(--color-panel),4px_4px_0_0_var(--color-edge)]!',
        isSelected && 'outline-ink outline-2 -outline-offset-1',
      )}
    >
      {/* The browser spares itself the text of cards that are out of sight. */}
      <div className="flex size-full flex-col justify-center rounded-[inherit] px-3 [content-visibility:auto]">
        {isRemark ? <Remark node={node} mark={mark} /> : <Summary node={node} mark={mark} />}
      </div>
      {isPicked && (
        <span title="Picked" className="bg-ink *:text-panel! absolute -top-2 -right-2 rounded-full p-0.5">
          <Check />
        </span>
      )}
    </div>
  );
});

function Summary({ node, mark }: { node: ViewNode; mark: Mark }): ReactNode {
  const namespace = namespaceOf(node);
  return (
    <>
      <p className="text-muted truncate text-xs">
        {node.kind}
        {namespace && ` · ${namespace}`}
      </p>
      <Name name={node.name} />
      <p className="mt-0.5 flex items-center justify-between gap-2">
        <MarkLabel mark={mark} />
        <FoldedCount node={node} />
      </p>
    </>
  );
}

/** Finalizers and controllers have long names, which get two lines. */
function Remark({ node, mark }: { node: ViewNode; mark: Mark }): ReactNode {
  return (
    <>
      <p className="text-muted flex justify-between text-xs">
        {node.kind}
        {node.type === 'controller' && <MarkLabel mark={mark} />}
      </p>
      <p title={node.name} className="mt-0.5 line-clamp-2 text-xs font-medium wrap-anywhere">
        <Breakable text={node.name} />
      </p>
    </>
  );
}

export function FoldedCount({ node: { type, folded, deleting, state } }: { node: ViewNode }): ReactNode {
  if (folded === undefined) return null;
  const showsDeleting = deleting !== undefined && state !== 'deleting';
  if (type === 'group' && !showsDeleting) return null;
  return (
    <span
      title={`${folded} folded in, ${deleting ?? 0} of them being deleted`}
      className={clsx(
        'flex items-center gap-1 text-xs whitespace-nowrap',
        showsDeleting ? 'text-busy' : 'text-muted',
      )}
    >
      <Layers className="size-3" />
      {showsDeleting ? `${deleting} deleting` : `${folded} inside`}
    </span>
  );
}
