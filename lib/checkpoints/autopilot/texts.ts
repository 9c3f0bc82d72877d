import type { Way } from '../details';
import { paddedPhase } from '../names';
import { dollars, keepingLineEnds, linesIn, pairOf, withoutSections, withSection, withValue } from './markdown';
import type { Phase, Task } from './phases';

// What Backstep writes into Autopilot's files. These words are its format, and are never translated.

export interface RollbackStory {
  way: Way;
  time: string;
  reason: string;
  backup: string;
  /** `phase 5`, or a commit where the phase is unknown. */
  from: string;
  to: string;
  toPhase: number | null;
  total: number | null;
  /** The phase rolled back to, and the one after it. */
  reached: Phase | undefined;
  next: Phase | undefined;
  costBefore: number | null;
  costAfter: number | null;
}

const VERBS: Record<Way, string> = { back: 'Rolled back', forward: 'Went forward', restore: 'Restored' };

const capital = (text: string): string => text.replace(/^p/, 'P');

function summaryOf({ way, from, to }: RollbackStory): string {
  return `${VERBS[way]} from ${from} to ${to}`;
}

function taskLabel(task: Task | undefined): string {
  return task ? `${task.id.replace(/^\d+/, (phase) => paddedPhase(Number(phase)))} ${task.name}`.trim() : 'unknown';
}

function rollbackTable(story: RollbackStory): string {
  return `## Rollback Information
| Metric | Value |
|--------|-------|
| ${VERBS[story.way]} from | ${capital(story.from)} |
| ${VERBS[story.way]} to | ${capital(story.to)} |
| Rollback time | ${story.time} |
| Backup branch | ${story.backup} |
| Cost before rollback | ${dollars(story.costBefore)} |
| Cost after rollback | ${dollars(story.costAfter)} |
`;
}

function isAutopilotState(text: string): boolean {
  const title = text.search(/^# Project State\s/im);
  return (
    /^# (Context Checkpoint\s*$|Checkpoint: Phase)/im.test(text) ||
    (title >= 0 && /^## Current Position/im.test(text.slice(title)))
  );
}

/** Other tools keep a STATE.md in the same folder. One in a shape that is not Autopilot's only gains a section. */
export function stateAfterRollback(existing: string, story: RollbackStory): string {
  const own = withoutSections(existing).trim();
  if (own && !isAutopilotState(own)) return withSection(existing, 'rollback', rollbackTable(story));
  const { toPhase, total, reached, next } = story;
  // A restore can return to the middle of a phase.
  const open = story.way === 'back' || reached?.complete ? undefined : reached?.tasks.find((task) => !task.done);
  const last = open ? reached?.tasks.findLast((task) => task.done) : reached?.tasks.at(-1);
  const resumeAt = toPhase === null || open ? toPhase : toPhase + 1;
  const text = `# Context Checkpoint
**Saved:** ${story.time}
**Reason:** rollback

## Current State
- **Phase:** ${toPhase ?? 'unknown'} of ${total ?? 'unknown'}${reached?.name ? ` - ${reached.name}` : ''}
- **Last Task Completed:** ${taskLabel(last)}
- **Next Task:** ${taskLabel(open ?? next?.tasks[0])}
- **Context Used:** ~10%

${rollbackTable(story)}
## Resume Instructions
\`\`\`bash
/autopilot:cockpit${resumeAt === null || (total !== null && resumeAt > total) ? '' : `  # Continue from phase ${resumeAt}`}
\`\`\`
`;
  return keepingLineEnds(existing, () => text);
}

/** The loop script takes the project for finished wherever it finds these very words, in a file of any shape. */
export function oldPositionAfterRollback(existing: string, story: RollbackStory): string {
  const unfinished = story.toPhase === null || story.total === null || story.toPhase < story.total;
  const text = unfinished ? existing.replaceAll('Status: completed', 'Status: in_progress') : existing;
  return stateAfterRollback(text, story);
}

/** Cockpit resumes from this file, so its position becomes the start of the next phase. */
export function transponderAfterRollback(existing: string, story: RollbackStory): string {
  const { toPhase, total, time } = story;
  const what = summaryOf(story);
  const values = new Map([
    ['updated', time],
    ['last activity', `${time.slice(0, 10)} — ${what}`],
    ['stopped at', what],
    ['resume file', 'None'],
    ['next action', '/autopilot:cockpit'],
    ...(toPhase === null ? [] : positionAfter(toPhase, total, story.next !== undefined)),
  ]);
  const lines = linesIn(existing);
  if (!lines.some((line) => pairOf(line)?.[0] === 'phase'))
    return withSection(existing, 'rollback', rollbackTable(story));
  const patched = lines.map((line) => {
    const [name = '', old = ''] = pairOf(line) ?? [];
    const value =
      name === 'current phase' && toPhase !== null ? old.replace(/\d+/, paddedPhase(toPhase + 1)) : values.get(name);
    values.delete(name);
    return value === undefined ? line : withValue(line, value);
  });
  return keepingLineEnds(existing, () => patched.join('\n'));
}

function positionAfter(phase: number, total: number | null, planned: boolean): [string, string][] {
  const finished = total !== null && phase >= total;
  const share = total ? Math.min(phase / total, 1) : null;
  const bar =
    share === null ? '-' : `${'█'.repeat(Math.round(share * 10)).padEnd(10, '░')} ${Math.round(share * 100)}%`;
  return [
    ['phase', `${finished ? phase : phase + 1}${total === null ? '' : ` of ${total}`}`],
    ['plan', '-'],
    ['status', finished ? 'Phase complete' : `Ready to ${planned ? 'execute' : 'plan'}`],
    ['progress', bar],
  ];
}

export function rollbackNoteTimes(learnings: string): string[] {
  return learnings.match(/(?<=^## Rollback Note \()[^)\n]*/gm) ?? [];
}

export function learningsAfterRollback(existing: string, story: RollbackStory, insights: string[]): string {
  const back = story.way === 'back';
  const caution = back
    ? 'Anything above that is cached about the code may describe work that is gone. Check it before relying on it.'
    : 'Work that an earlier note calls rolled back may be here again. Check the code before relying on that note.';
  const lines = (insights.length > 0 ? insights : ['None recorded']).map((line) => `- ${line}\n`).join('');
  const note = `
---
## ${back ? 'Rollback' : 'Recovery'} Note (${story.time})
${summaryOf(story)}.
Reason: ${story.reason}

${caution}
${back || insights.length > 0 ? `\n### Insights${back ? ' from rolled-back work' : ''}:\n${lines}` : ''}`;
  const added = existing === '' || existing.endsWith('\n') ? note : `\n${note}`;
  return existing + keepingLineEnds(existing, () => added);
}

export function stateWithCheckpoint(existing: string, tag: string, time: string, reason: string): string {
  const body = `## Last Checkpoint\n- **lastCheckpoint:** ${tag}\n- **checkpointTime:** ${time}\n- **checkpointReason:** ${reason}`;
  return withSection(existing, 'checkpoint', body);
}

export function stateWithRevertedTask(existing: string, task: string, time: string): string {
  const body = `## Task ${task} Reverted\nIts commits were reverted at ${time}. To run it again: \`/autopilot:cockpit --task=${task}\``;
  return withSection(existing, `task_${task.replace('.', '_')}`, body);
}
