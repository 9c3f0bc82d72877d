import path from 'node:path';
import { unique } from '../collections';
import { realPathOf } from '../files/read';

interface Agent {
  name: string;
  project: string[];
  home: string[];
  /** It looks for skills deeper than one folder down. */
  recursive?: true;
}

const CURSOR_FOLDERS = ['.agents/skills', '.cursor/skills', '.claude/skills', '.codex/skills'];

const AGENTS: Agent[] = [
  { name: 'Claude Code', project: ['.claude/skills'], home: ['.claude/skills'] },
  { name: 'Codex', project: ['.agents/skills', '.codex/skills'], home: ['.agents/skills', '.codex/skills'] },
  { name: 'Cursor', project: CURSOR_FOLDERS, home: CURSOR_FOLDERS, recursive: true },
  { name: 'Gemini CLI', project: ['.gemini/skills', '.agents/skills'], home: ['.gemini/skills', '.agents/skills'] },
  {
    name: 'OpenClaw',
    project: ['skills', '.agents/skills', '.openclaw/skills'],
    home: ['.agents/skills', '.openclaw/skills'],
    recursive: true,
  },
  {
    name: 'Copilot',
    project: ['.github/skills', '.claude/skills', '.agents/skills'],
    home: ['.copilot/skills', '.agents/skills'],
  },
  {
    name: 'opencode',
    project: ['.opencode/skills', '.claude/skills', '.agents/skills'],
    home: ['.config/opencode/skills', '.claude/skills', '.agents/skills'],
  },
  { name: 'Cline', project: ['.cline/skills'], home: ['.cline/skills'] },
  { name: 'Roo', project: ['.roo/skills'], home: ['.roo/skills'] },
  { name: 'Windsurf', project: ['.windsurf/skills'], home: ['.codeium/windsurf/skills'] },
];

export const PROJECT_SKILL_FOLDERS = unique(AGENTS.flatMap((agent) => agent.project));
export const HOME_SKILL_FOLDERS = unique(AGENTS.flatMap((agent) => agent.home));

/** Where a skill whose place is unknown is restored to. */
export const DEFAULT_SKILL_FOLDER = '.claude/skills';

/** The real paths of the agents' folders under `home`. */
export function personalSkillFolders(home: string): string[] {
  return unique(
    HOME_SKILL_FOLDERS.map((folder) => path.join(home, folder)).map((folder) => realPathOf(folder) ?? folder),
  );
}

/** The agents that load a skill from any of these paths to its SKILL.md, links unresolved. */
export function agentsReading(files: string[], personal: boolean): string[] {
  const reads = (agent: Agent, folder: string, file: string): boolean => {
    const at = `/${file}`.lastIndexOf(`/${folder}/`);
    // A dot folder counts in any package of a repository; a plain `skills` only at the top.
    if (at < 0 || (!folder.startsWith('.') && !file.startsWith(`${folder}/`))) return false;
    return agent.recursive ?? file.slice(at + folder.length + 1).split('/').length === 2;
  };
  const readers = AGENTS.filter((agent) =>
    (personal ? agent.home : agent.project).some((folder) => files.some((file) => reads(agent, folder, file))),
  );
  return readers.map((agent) => agent.name);
}

const INSTRUCTED: [RegExp, string[]][] = [
  [/(^|\/)(CLAUDE(\.local)?\.md$|\.claude\/|plugins\/)/i, ['Claude Code']],
  [/^(?!\.codex|\.config)(.*\/)?AGENTS\.md$/i, ['Codex', 'Cursor', 'Copilot', 'opencode']],
  [/^\.codex\//, ['Codex']],
  [/^\.config\/opencode\//, ['opencode']],
  [/(^|\/)GEMINI\.md$/i, ['Gemini CLI']],
  [/(^|\/)\.cursor(rules$|\/)/i, ['Cursor']],
  [/(^|\/)\.(github|copilot)\//i, ['Copilot']],
  [/(^|\/)\.windsurf(rules$|\/)/i, ['Windsurf']],
  [/(^|\/)\.clinerules$/i, ['Cline']],
];

/** The agents that read an instruction file by any of these paths. */
export function agentsInstructedBy(files: string[]): string[] {
  return unique(INSTRUCTED.flatMap(([pattern, agents]) => (files.some((file) => pattern.test(file)) ? agents : [])));
}
