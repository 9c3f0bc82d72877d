import type { ReactNode } from 'react';
import { type PageProps, queryOf, WithView } from '@/app/_server/with-view';
import { RuleScreen } from '@/components/rules/rule-screen';

export default async function RulePage({ params, searchParams }: PageProps): Promise<ReactNode> {
  return (
    <WithView
      project={(await params).project}
      name="rule"
      params={await queryOf(searchParams, 'scope', 'store', 'rule')}
    >
      <RuleScreen />
    </WithView>
  );
}
