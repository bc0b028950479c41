import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { PAGE_SIZE } from '@/lib/view/groups';
import type { ResourceDetails } from '@/lib/view/details';
import type { Lens, View, ViewNode } from '@/lib/view/view';
import { useApi } from '../../api/use-api';
import { Button } from '../../ui/button';
import { MarkLabel } from '../../ui/mark';
import { Failure, Loading } from '../../ui/placeholder';
import { isAbsent } from '../node-marks';
import { useNodeMarks } from '../use-node-marks';
import { ResourceActions } from './resource-actions';
import { ResourceFacts } from './resource-facts';

const REFRESH_MS = 2000;

interface DetailsPanelProps {
  id: string;
  view?: View;
  lens?: Lens;
  onSelect: (id?: string) => void;
  onOpen: (node: ViewNode) => void;
}

export function DetailsPanel({ id, view, lens, onSelect, onOpen }: DetailsPanelProps): ReactNode {
  const markOf = useNodeMarks();
  const drawn = view?.nodes.find((node) => node.id === id);
  // Something that is not drawn may still be an object, reached by way of another one's details.
  const isObject = view !== undefined && (!drawn || (drawn.ref !== undefined && !isAbsent(drawn)));
  const { data, error } = useApi<ResourceDetails>(isObject ? 'resource' : undefined, {
    params: { uid: id },
    refreshInterval: REFRESH_MS,
  });
  const isGone = error?.code === 'not-found';
  const details = isGone ? undefined : data;
  const node = drawn ?? data?.node;

  return (
    <section
      ref={adoptLostFocus}
      tabIndex={-1}
      aria-label="Details"
      className="flex flex-1 flex-col outline-none"
    >
      <div className="flex flex-col gap-3 border-b p-4">
        <div className="flex items-start gap-2">
          <div className="min-w-0 flex-1 wrap-anywhere">
            <p className="text-muted">{node?.kind}</p>
            <h2 className="text-base font-semibold">{node?.name ?? 'Details'}</h2>
            {node && node.type !== 'finalizer' && !isGone && (
              <MarkLabel mark={markOf(node)} className="mt-1" />
            )}
          </div>
          <Button
            variant="quiet"
            square
            aria-label="Close details"
            className="-mt-1 -mr-2"
            onClick={() => onSelect()}
          >
            <X />
          </Button>
        </div>
        {details && <ResourceActions node={drawn ?? details.node} lens={lens} onOpen={onOpen} />}
      </div>
      {details ? (
        <ResourceFacts details={details} onSelect={onSelect} />
      ) : drawn && !isObject ? (
        <StandIn node={drawn} onOpen={onOpen} />
      ) : error ? (
        <Failure error={error} />
      ) : (
        <Loading>Loading</Loading>
      )}
    </section>
  );
}

/** What led here may be gone: a search, or a link in the details before these. The keyboard then goes on here. */
function adoptLostFocus(panel: HTMLElement | null): void {
  if (document.activeElement === document.body) panel?.focus();
}

/** Says what a node is when it is not an object that could be looked up. */
function StandIn({ node, onOpen }: { node: ViewNode; onOpen: (node: ViewNode) => void }): ReactNode {
  const { type, folded = 0 } = node;
  return (
    <div className="text-muted flex flex-col items-start gap-3 p-4">
      <p className="wrap-anywhere">{explain(node)}</p>
      {type === 'group' && (
        <Button className="text-ink" onClick={() => onOpen(node)}>
          {folded > PAGE_SIZE ? `Show ${PAGE_SIZE} of them` : 'Show them'}
        </Button>
      )}
    </div>
  );
}

function explain({ type, state, note }: ViewNode): string {
  if (note !== undefined) return note;
  if (type === 'group')
    return 'These are drawn as one to keep the graph readable. The group has all of their arrows.';
  if (state === 'missing') return 'Other objects name this one, but it is not in the cluster.';
  return 'Other objects name this one. Its kind was not read, so it may or may not exist.';
}
