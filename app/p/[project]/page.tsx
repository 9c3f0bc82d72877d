import { redirect } from 'next/navigation';
import { routes } from '@/runtime/routes';

export default async function ProjectHome({ params }: { params: Promise<{ project: string }> }): Promise<never> {
  redirect(routes.overview((await params).project));
}
