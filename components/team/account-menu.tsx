import { LogOut } from 'lucide-react';
import { DropdownMenu as Menu } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Viewer } from '@/lib/projects/roles';
import { useProjectId } from '../hooks/use-url-state';
import { MENU_ITEM, MenuPanel } from '../ui/menu';
import { useSignOut } from './account';

export function Avatar({ name }: { name: string }): ReactNode {
  return (
    <span
      aria-hidden
      className="grid size-7 shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-accent text-xs uppercase"
    >
      {[...name][0]}
    </span>
  );
}

export function AccountMenu({ viewer: { name, email, serverAdmin, roles } }: { viewer: Viewer }): ReactNode {
  const t = useTranslations();
  const held = roles[useProjectId()] ?? 'auditor';
  const role = t(`common.role.${serverAdmin ? 'server' : held}`);
  const signOut = useSignOut();
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="flex items-center gap-2.5 rounded-lg p-1 text-left hover:bg-hover md:order-last md:mt-auto md:p-1.5">
        <Avatar name={name} />
        <span className="sr-only">{t('web.account.menu', { name })}</span>
        <span className="min-w-0 max-md:hidden">
          <span aria-hidden className="block truncate font-medium">
            {name}
          </span>
          <span className="block truncate text-muted text-xs">{role}</span>
        </span>
      </Menu.Trigger>
      <MenuPanel align="start">
        <Menu.Label className="wrap-anywhere px-2 py-1.5 text-muted text-xs">
          {email} · {role}
        </Menu.Label>
        <Menu.Item onSelect={() => signOut.run(null)} className={MENU_ITEM}>
          <LogOut aria-hidden className="size-4 text-muted" />
          {t('web.account.signOut')}
        </Menu.Item>
      </MenuPanel>
    </Menu.Root>
  );
}
