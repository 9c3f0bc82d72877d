// Where agents read standing instructions from. The hook loads this before anything else, so it imports nothing.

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

export const INSTRUCTION_PATHSPECS = [...FILES, ...FOLDERS.map((folder) => `${folder}/**`)].map(
  (pattern) => `:(glob,icase)**/${pattern}`,
);

const anyOf = (patterns: string[]): string =>
  `(^|/)(${patterns.join('|').replaceAll('.', '\\.').replaceAll('*', '[^/]+')})`;
const FOLDER = new RegExp(`${anyOf(FOLDERS)}(/|$)`, 'i');
const FILE = new RegExp(`${anyOf([...FILES, ...HOME_FILES])}$`, 'i');

/** Paths have forward slashes. */
export function isInstructionFolder(folder: string): boolean {
  return FOLDER.test(folder);
}

export function isInstructionFile(file: string): boolean {
  // A manual's page about agents is often called agents.md.
  if (/(^|\/)docs?\/(.*\/)?(agents|claude|gemini)\.md$/.test(file)) return false;
  return FILE.test(file) || (/\.mdc?$/i.test(file) && FOLDER.test(file));
}
