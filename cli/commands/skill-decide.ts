import { BackstepError } from '@/lib/errors';
import { findLink, followLink, historyByName } from '@/lib/skills/find';
import { claimManifest } from '@/lib/skills/manifest/owners';
import { t } from '@/messages';
import type { Flags } from '../flags';
import { invoke, requireConsent } from '../invocation';
import { print, printJson } from '../output';

// The two questions that Backstep asks about a project instead of guessing.

async function decide(flags: Flags, question: string, result: object, apply: () => string): Promise<void> {
  if (flags.dryRun) return flags.json ? printJson({ outcome: 'dry-run', ...result }) : print(question, t('cli.dryRun'));
  await requireConsent(flags, t('cli.askConfirm', { action: question }));
  const done = apply();
  if (flags.json) printJson({ outcome: 'done', ...result });
  else print(`✓ ${done}`);
}

export async function follow(flags: Flags, name: string): Promise<void> {
  const { ctx, projects } = await invoke(flags);
  const link = await findLink(ctx, projects, name);
  const { path, target } = link;
  await decide(flags, t('cli.askFollow', { path, target }), { path, target }, () => {
    followLink(ctx, link);
    return t('cli.followed', { target });
  });
}

export async function claim(flags: Flags, name: string): Promise<void> {
  const { ctx, project: around, cwd } = await invoke(flags);
  const { project, skill } = await historyByName(ctx, around, name, cwd);
  const folders = skill.disputed.map((manifest) => manifest.folder);
  if (folders.length === 0) throw new BackstepError('nothing-to-claim', { name });
  const names = { name: skill.path, paths: folders.join(', ') };
  await decide(flags, t('cli.askClaim', names), { path: skill.path, manifests: folders }, () => {
    for (const folder of folders) claimManifest(ctx, project, skill, folder);
    return t('cli.claimed', names);
  });
}
