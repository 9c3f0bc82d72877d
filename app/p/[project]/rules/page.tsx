import type { ReactNode } from 'react';
import { type PageProps, queryOf, WithView } from '@/app/_server/with-view';
import { RulesScreen } from '@/components/rules/rules-screen';

export default async function RulesPage({ params, searchParams }: PageProps): Promise<ReactNode> {
  return (
    <WithView project={(await params).project} name="rules" params={await queryOf(searchParams, 'scope', 'store')}>
      <RulesScreen />
    </WithView>
  );
}
