import { Download } from 'lucide-react';
import { DropdownMenu as Menu } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useProjectId } from '../hooks/use-url-state';
import { downloadUrl } from '../hooks/view-key';
import { Button } from '../ui/button';
import { MenuPanel } from '../ui/menu';
import { useFilter, useProjectNames } from './use-filter';

export function ExportMenu(): ReactNode {
  const t = useTranslations('audit.export');
  const [current, filter, names] = [useProjectId(), useFilter(), useProjectNames()];
  const project = filter.project && names.has(filter.project) ? filter.project : current;
  const items = [
    [downloadUrl(current, 'auditCsv', filter), t('csv'), t('csvText')],
    [downloadUrl(project, 'auditChain', {}), t('chain', { project: names.get(project) ?? '' }), t('chainText')],
  ];
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger asChild>
        <Button icon={Download}>{t('label')}</Button>
      </Menu.Trigger>
      <MenuPanel align="end">
        {items.map(([href, title, text]) => (
          <Menu.Item
            key={href}
            asChild
            className="block rounded-md px-2.5 py-1.5 outline-none data-highlighted:bg-hover"
          >
            <a href={href} download>
              <span className="wrap-anywhere block font-medium">{title}</span>
              <span className="block text-muted text-xs">{text}</span>
            </a>
          </Menu.Item>
        ))}
      </MenuPanel>
    </Menu.Root>
  );
}
