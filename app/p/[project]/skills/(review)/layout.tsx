import type { ReactNode } from 'react';
import { MoreMessages } from '@/components/shell/more-messages';
import { messages } from '@/messages';

export default function ReviewLayout({ children }: { children: ReactNode }): ReactNode {
  return <MoreMessages messages={{ review: messages.review, findings: messages.findings }}>{children}</MoreMessages>;
}
