import { CircleUser, LogOut } from 'lucide-react';
import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';
import type { Account } from '@/lib/server/api-types';
import { Button } from '../ui/button';
import { Facts } from '../ui/facts';
import { MenuPanel } from '../ui/menu-panel';

export function AccountMenu({ account: { user, groups, expiresAt } }: { account: Account }): ReactNode {
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button variant="quiet" square aria-label={`Signed in as ${user}`}>
          <CircleUser />
        </Button>
      </Popover.Trigger>
      <MenuPanel label="Account">
        <Facts
          facts={{
            User: user,
            Groups: groups.join(', ') || 'None',
            'Signed in until': new Date(expiresAt).toLocaleTimeString([], { timeStyle: 'short' }),
          }}
        />
        <p className="text-muted">
          You see only what the cluster lets you list, and every change is made in your name.
        </p>
        <form method="post" action="/auth/sign-out">
          <Button type="submit">
            <LogOut />
            Sign out
          </Button>
        </form>
      </MenuPanel>
    </Popover.Root>
  );
}
