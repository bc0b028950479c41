import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';

/** What opens under a menu's button. */
export function MenuPanel({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Popover.Portal>
      <Popover.Content
        aria-label={label}
        align="end"
        sideOffset={8}
        collisionPadding={8}
        className="floating z-30 flex max-h-(--radix-popover-content-available-height) w-104 max-w-[calc(100vw-1rem)] flex-col gap-4 overflow-y-auto p-4 *:shrink-0"
      >
        {children}
      </Popover.Content>
    </Popover.Portal>
  );
}
