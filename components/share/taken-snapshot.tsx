import { Download } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';
import type { ListedSnapshot } from '@/lib/server/api-types';
import { useUrl, withParams } from '../navigation/use-url';
import { Button, ButtonLink } from '../ui/button';
import { ErrorNotice, Notice } from '../ui/notice';
import { LinkField } from './link-field';
import { useDownload } from './use-download';

/** A snapshot has no runs. */
const SCREENS_OF_A_SNAPSHOT = ['/', '/graph', '/stuck', '/review'];

export function TakenSnapshot({ snapshot }: { snapshot: ListedSnapshot }): ReactNode {
  const { id } = snapshot;
  const path = useViewIn(snapshot);
  const download = useDownload(id);
  return (
    <div className="flex flex-col gap-3">
      <Notice role="status" tone="good" title="The snapshot is stored on this server." />
      <LinkField label="Link to the snapshot" path={path} autoFocus />
      <ErrorNotice error={download.error} />
      <div className="flex flex-wrap justify-end gap-2">
        <Button icon={Download} isPending={download.isPending} onClick={() => download.run()}>
          Download
        </Button>
        <Popover.Close asChild>
          <ButtonLink variant="primary" href={path}>
            Open it
          </ButtonLink>
        </Popover.Close>
      </div>
    </div>
  );
}

/** The link to this page's view, as the snapshot has it. */
function useViewIn({ id, hasMessages }: ListedSnapshot): string {
  const pathname = usePathname();
  const { params, href } = useUrl();
  if (!SCREENS_OF_A_SNAPSHOT.includes(pathname)) return href('/', { source: id });
  // Without messages, a finding may have another code, and so another id.
  const finding = hasMessages && (params.get('finding') ?? undefined);
  return withParams(pathname, params.toString(), { source: id, finding });
}
