import { existsSync } from 'node:fs';
import path from 'node:path';

// Where agents read standing instructions from. The hook loads this before anything else, so it imports nothing of ours.

/** Folders whose Markdown files are all instructions, at any depth of a project. */
const FOLDERS = [
  '.claude/agents',
  '.claude/commands',
  '.claude/rules',
  'plugins/*/agents',
  'plugins/*/commands',
  '.cursor/rules',
  '.windsurf/rules',
  '.github/instructions',
];

/** The same, in a folder of any name that is a Claude Code plugin. */
const PLUGIN_FOLDERS = ['agents', 'commands'];

const FILES = [
  'CLAUDE.md',
  'CLAUDE.local.md',
  'AGENTS.md',
  'GEMINI.md',
  '.github/copilot-instructions.md',
  '.cursorrules',
  '.windsurfrules',
  '.clinerules',
  'agents/*/behavior.md',
  'agents/custom/*/behavior.md',
];

/** What Personal covers, under the home folder. */
export const HOME_FOLDERS = ['.claude/agents', '.claude/commands', '.claude/rules', '.cursor/rules'];
export const HOME_FILES = [
  'CLAUDE.md',
  'AGENTS.md',
  'GEMINI.md',
  '.claude/CLAUDE.md',
  '.codex/AGENTS.md',
  '.gemini/GEMINI.md',
  '.config/opencode/AGENTS.md',
  '.copilot/copilot-instructions.md',
];

export const INSTRUCTION_PATHSPECS = [
  ...FILES,
  ...FOLDERS.map((folder) => `${folder}/**`),
  ...PLUGIN_FOLDERS.map((folder) => `${folder}/**/*.md`),
].map((pattern) => `:(glob,icase)**/${pattern}`);

const anyOf = (patterns: string[]): string =>
  `(^|/)(${patterns.join('|').replaceAll('.', '\\.').replaceAll('*', '[^/]+')})`;
const FOLDER = new RegExp(`${anyOf(FOLDERS)}(/|$)`, 'i');
const FILE = new RegExp(`${anyOf([...FILES, ...HOME_FILES])}$`, 'i');

/** Paths have forward slashes. */
export function isInstructionFolder(folder: string): boolean {
  return FOLDER.test(folder);
}

/** Whether `file`, from `root`, lies in one of these folders of a Claude Code plugin. */
export function isInPlugin(root: string, file: string, folders = PLUGIN_FOLDERS): boolean {
  const parts = file.split('/').slice(0, -1);
  return parts.some(
    (part, at) =>
      folders.includes(part) && existsSync(path.resolve(root, [...parts.slice(0, at), '.claude-plugin'].join('/'))),
  );
}

export function isInstructionFile(root: string, file: string): boolean {
  // A manual's page about agents is often called agents.md.
  if (/(^|\/)docs?\/(.*\/)?(agents|claude|gemini)\.md$/.test(file)) return false;
  return FILE.test(file) || (/\.mdc?$/i.test(file) && (FOLDER.test(file) || isInPlugin(root, file)));
}
