import { ArrowLeftRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourceInfo } from '@/lib/server/api-types';
import { pinCluster, type PinnedCluster } from '../api/pinned-cluster';
import { useUrl } from '../navigation/use-url';
import { Button } from '../ui/button';
import { Placeholder } from '../ui/placeholder';

/** Stands in for any screen, because the names in its URL would now mean other objects. */
export function OtherCluster({ was, source }: { was: PinnedCluster; source: SourceInfo }): ReactNode {
  const { params, href } = useUrl();
  const now = { ...source.cluster, type: source.type };
  function goOn(): void {
    pinCluster(params.get('source'), source);
    // A new page, so that nothing which was read from the earlier cluster is kept, nor this URL.
    window.location.replace(href('/'));
  }
  return (
    <div role="alert" className="m-auto">
      <Placeholder
        icon={ArrowLeftRight}
        title="The server is now on another cluster"
        action={<Button onClick={goOn}>Go to its overview</Button>}
      >
        This page was opened on {describe(was)}, and the server now shows{' '}
        {describe(now) === describe(was) ? 'a different one of the same name' : describe(now)}. Nothing that
        you picked here carries over.
      </Placeholder>
    </div>
  );
}

function describe({ type, name }: PinnedCluster): string {
  return type === 'sandbox' ? 'the sandbox' : `the ${type === 'live' ? 'cluster' : type} ${name}`;
}
