'use client';

import type { ReactNode } from 'react';
import { Failure } from '@/components/ui/failure';

export default function ErrorPage({ error }: { error: Error }): ReactNode {
  return (
    <main className="grid min-h-dvh place-items-center">
      <Failure
        notice={{ code: 'unexpected', params: { cause: error.message } }}
        onRetry={() => window.location.reload()}
      />
    </main>
  );
}
