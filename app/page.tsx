import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { NoProject } from '@/components/team/no-project';
import { PERSONAL_ID } from '@/lib/projects/project';
import { routes } from '@/runtime/routes';
import { callersProjects } from './_server/access';
import { WithMessages } from './_server/language';

/** Goes where the server was started, unless that project has been removed since or is not the caller's to see. */
export default async function Home(): Promise<ReactNode> {
  const { projects = [], viewer } = (await callersProjects()).value ?? {};
  if (viewer && projects.length === 0)
    return (
      <WithMessages sections={['team']}>
        <NoProject email={viewer.email} />
      </WithMessages>
    );
  const start = process.env.BACKSTEP_START_PAGE ?? '';
  redirect(
    projects.some(({ id }) => start.startsWith(routes.skills(id)))
      ? start
      : routes.skills(projects[0]?.id ?? PERSONAL_ID),
  );
}
