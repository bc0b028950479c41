import type { ReactNode } from 'react';
import { CopyButton } from './copy-button';

export function Commands({ commands }: { commands: readonly string[] }): ReactNode {
  if (commands.length === 0) return null;
  return (
    <div className="bg-wash flex items-start rounded-md">
      <div tabIndex={0} className="max-h-64 min-w-0 flex-1 overflow-y-auto px-3 py-1.5">
        {commands.map((command, index) => (
          <code key={index} className="block pl-4 -indent-4 text-xs/5 wrap-anywhere whitespace-pre-wrap">
            <Words text={command} />
          </code>
        ))}
      </div>
      <CopyButton label="Copy the command" text={() => commands.join('\n')} />
    </div>
  );
}

/** A line would otherwise break at any hyphen, and `--force` could read as `-` and `-force`. */
function Words({ text }: { text: string }): ReactNode {
  return text.split(/(\s+)/).map((part, index) =>
    part.trim() ? (
      <span key={index} className="inline-block indent-0">
        {part}
      </span>
    ) : (
      part
    ),
  );
}
