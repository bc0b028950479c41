import type { ReactNode } from 'react';
import { CopyButton } from '../ui/copy-button';

interface LinkFieldProps {
  label: string;
  path: string;
  autoFocus?: boolean;
}

/** Shown as well as copied, because a browser lends its clipboard only to localhost and HTTPS. */
export function LinkField({ label, path, autoFocus }: LinkFieldProps): ReactNode {
  const link = window.location.origin + path;
  return (
    <div className="flex gap-1">
      <input
        readOnly
        autoFocus={autoFocus}
        aria-label={label}
        value={link}
        onFocus={({ target }) => target.select()}
        className="field text-muted flex-1 font-mono text-xs"
      />
      <CopyButton label={`Copy the ${label.toLowerCase()}`} text={() => link} />
    </div>
  );
}
