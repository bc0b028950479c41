import { Check, Copy, Download, FileDown } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { FORMATS, type Format } from '@/lib/report/formats';
import { useAction } from '../api/use-action';
import { useApiUrl } from '../api/use-api';
import type { Params } from '../navigation/use-url';
import { Button } from '../ui/button';
import { MenuPanel } from '../ui/menu-panel';
import { ErrorNotice } from '../ui/notice';
import { Switch } from '../ui/switch';
import { copyFile } from './copy-file';
import { saveFile } from './save-file';

const WORDS: Record<Format, { name: string; description: string }> = {
  html: { name: 'HTML', description: 'One file with its graph. It opens anywhere, and prints.' },
  markdown: { name: 'Markdown', description: 'For a ticket, with a Mermaid graph.' },
};

interface ExportMenuProps {
  /** The route that has the report. Without one there is nothing to export yet. */
  path?: string;
  params?: Params;
  /** A plan quotes no controller. */
  hasMessages?: boolean;
}

export function ExportMenu({ path, params, hasMessages }: ExportMenuProps): ReactNode {
  const apiUrl = useApiUrl();
  const [withMessages, setWithMessages] = useState(true);
  const urlOf = (format: Format): string =>
    apiUrl(path ?? '', { ...params, format, messages: withMessages ? undefined : 'false' });
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button disabled={path === undefined}>
          <FileDown /> Export
        </Button>
      </Popover.Trigger>
      <MenuPanel label="Export">
        {FORMATS.map((format) => (
          <FormatRow key={urlOf(format)} url={urlOf(format)} {...WORDS[format]} />
        ))}
        {hasMessages && (
          <Switch
            label="Include controller messages"
            description="They can hold account IDs."
            checked={withMessages}
            onChange={setWithMessages}
          />
        )}
      </MenuPanel>
    </Popover.Root>
  );
}

function FormatRow({
  url,
  name,
  description,
}: {
  url: string;
  name: string;
  description: string;
}): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const { run, error } = useAction(async (how: typeof copyFile) => {
    setCopied(false);
    await how(url);
    setCopied(how === copyFile);
  });
  return (
    <div role="group" aria-label={name} className="flex flex-col gap-2">
      <div className="flex items-center gap-2">
        <div className="min-w-0 flex-1">
          <p className="font-medium">{name}</p>
          <p className="text-muted text-xs">{description}</p>
        </div>
        <Button aria-live="polite" onClick={() => run(copyFile)}>
          {isCopied ? <Check /> : <Copy />} {isCopied ? 'Copied' : 'Copy'}
        </Button>
        <Button onClick={() => run(saveFile)}>
          <Download /> Download
        </Button>
      </div>
      <ErrorNotice error={error} />
    </div>
  );
}
