import { DropdownMenu as Menu } from 'radix-ui';
import type { ReactNode } from 'react';

export const MENU_ITEM =
  'flex min-h-8 cursor-pointer items-center gap-2.5 rounded-md px-2 py-1.5 outline-none data-highlighted:bg-hover';

export function MenuPanel({ align, children }: { align: 'start' | 'end'; children: ReactNode }): ReactNode {
  return (
    <Menu.Content
      align={align}
      sideOffset={4}
      collisionPadding={12}
      className="z-30 max-h-(--radix-dropdown-menu-content-available-height) w-72 overflow-y-auto rounded-lg border bg-raised p-1 shadow-float outline-none"
    >
      {children}
    </Menu.Content>
  );
}
