import { readBackup } from '@/lib/checkpoints/backups';
import { changesOfCommit, compare, compareFile } from '@/lib/checkpoints/compare';
import { readOverview } from '@/lib/checkpoints/overview';
import { readCommits } from '@/lib/checkpoints/timeline';
import type { Views } from './views';

export const CHECKPOINT_VIEWS = {
  repository: (ctx, project, { tags }) => readOverview(ctx, project, { otherTags: tags === 'all' }),
  commits: (ctx, project, { cursor, q }) => readCommits(ctx, project, { cursor, search: q }),
  commit: (ctx, project, { commit = '', parent }) => changesOfCommit(ctx, project, { commit, parent }),
  points: (ctx, project, { from, to = '' }) => compare(ctx, project, { from, to }),
  pointsFile: (ctx, project, { from, to = '', file = '' }) => compareFile(ctx, project, { from, to, file }),
  backup: (ctx, project, { name = '' }) => readBackup(ctx, project, { name }),
} satisfies Views;
