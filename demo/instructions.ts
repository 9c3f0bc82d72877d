import { utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { capture } from '@/lib/capture/capture';
import type { Context } from '@/lib/context';
import { confirm } from '@/lib/operations/confirm';
import { makePlan } from '@/lib/plans';
import type { Project } from '@/lib/projects/project';
import { readInstructions } from '@/lib/skills/instructions/catalog';

const START = '# Storefront\n\n## Working here\n\n- Prices are whole cents. Never use floating point for money.\n';
const TESTS = '- Run the whole test suite before you say that something works.\n';
const ASK = '- Ask before you add a dependency or change the database schema.\n';

/** CLAUDE.md, as it was some days ago. The agent has lately made its own instructions looser. */
const EDITS = [
  { daysAgo: 21, text: START + TESTS, occasion: 'watch' },
  { daysAgo: 12, text: START + TESTS + ASK, occasion: 'watch', good: 'Two weeks without a broken build' },
  { daysAgo: 0.4, text: `${START}- Run the tests that seem relevant, if they are quick.\n`, occasion: 'agent' },
] as const;

/** An instruction file that git has never seen, with the history that capturing gave it. */
export async function buildInstructions(at: (daysAgo: number) => Context, project: Project): Promise<void> {
  const longAgo = new Date(at(27).now());
  for (const { folder, entry } of (await readInstructions(at(27), project)).skills)
    utimesSync(path.join(folder, entry), longAgo, longAgo);
  const file = path.join(project.root, 'CLAUDE.md');
  for (const edit of EDITS) {
    const ctx = at(edit.daysAgo);
    writeFileSync(file, edit.text);
    utimesSync(file, new Date(ctx.now()), new Date(ctx.now()));
    const files = (await readInstructions(ctx, project)).skills.filter(({ name }) => name === 'CLAUDE.md');
    await capture(ctx, project, files, edit.occasion);
    if (!('good' in edit)) continue;
    const plan = await makePlan(ctx, project, { kind: 'version.mark', skill: files[0]?.id ?? '', version: 'current' });
    await confirm(ctx, plan.id, edit.good);
  }
}
