import { lstatSync } from 'node:fs';
import path from 'node:path';
import { isInstructionFile } from '../skills/instructions/places';
import { isSkillFile, SKILL_FILE } from '../skills/main-file';

// An agent waits for this on every edit, so it loads next to nothing.

export type HookEvent = { moment: 'prompt'; cwd: string } | { moment: 'before' | 'after'; cwd: string; file: string };

interface Payload {
  hook_event_name?: unknown;
  cwd?: unknown;
  tool_input?: { file_path?: unknown };
}

/** What Claude Code's payload asks of Backstep; null for an event or a file that is none of its business. */
export function eventIn(text: string, ownCwd: string): HookEvent | null {
  const { hook_event_name: name, cwd: given, tool_input: input } = JSON.parse(text.trim()) as Payload;
  const cwd = path.resolve(ownCwd, typeof given === 'string' ? given : '.');
  if (name === 'UserPromptSubmit') return { moment: 'prompt', cwd };
  if ((name !== 'PreToolUse' && name !== 'PostToolUse') || typeof input?.file_path !== 'string') return null;
  const file = path.resolve(cwd, input.file_path);
  return mayHaveHistory(file) ? { moment: name === 'PreToolUse' ? 'before' : 'after', cwd, file } : null;
}

function mayHaveHistory(file: string): boolean {
  if (isSkillFile(path.basename(file)) || isInstructionFile('', file.replaceAll(path.sep, '/'))) return true;
  for (let folder = path.dirname(file); folder !== path.dirname(folder); folder = path.dirname(folder))
    if (
      [SKILL_FILE, SKILL_FILE.toLowerCase()].some((name) =>
        lstatSync(path.join(folder, name), { throwIfNoEntry: false }),
      )
    )
      return true;
  return false;
}
