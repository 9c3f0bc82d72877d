import { redirect } from 'next/navigation';
import { PERSONAL_ID } from '@/lib/projects/project';
import { listProjects } from '@/lib/projects/registry';
import { routes } from '@/runtime/routes';
import { guarded } from './_server/access';

/** Goes where the server was started, unless that project has been removed since. */
export default async function Home(): Promise<never> {
  const { value: projects = [] } = await guarded('read', listProjects);
  const start = process.env.BACKSTEP_START_PAGE ?? '';
  redirect(
    projects.some(({ id }) => start.startsWith(routes.skills(id)))
      ? start
      : routes.skills(projects[0]?.id ?? PERSONAL_ID),
  );
}
