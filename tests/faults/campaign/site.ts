import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { skill } from '../../review/skills';
import { autopilotProject } from '../../support/autopilot';
import { memory, memoryFile, NOTE } from '../../support/memorygraph';
import { PNG, scratch } from '../../support/scratch';
import { launch } from './launch';

export const SKILLS = ['pdf', 'csv'];
export const folderOf = (name) => `.claude/skills/${name}`;
export const BEHAVIOR = '.claude/agents/custom/auditor/behavior.md';

const SOURCES = Array.from({ length: 24 }, (_, at) => `src/${['api', 'web', 'jobs'][at % 3]}/file${at}.js`);

/**
 * A project with skills, rules, an instruction file and Autopilot's phases, and someone who keeps working in it.
 * `programs` is the folder of the bundled command line. `place` may move the project or the data folder first.
 */
export async function openSite(random, programs, place = () => undefined) {
  const space = scratch({ git: false });
  space.env.BACKSTEP_HOME = path.join(space.home, '.backstep');
  place(space);
  fs.appendFileSync(path.join(space.home, '.gitconfig'), '[safe]\n\tdirectory = *\n');
  space.git('init', '-q', '-b', 'main');
  const text = (most = 600) => `${random.word()} line\n`.repeat(1 + random.below(most));
  const graphFile = path.join(space.home, '.memorygraph/memory.db');
  let db = null;
  const site = Object.assign(space, {
    random,
    programs,
    text,
    graphFile,
    dataDir: space.env.BACKSTEP_HOME,
    graph: memoryFile(graphFile, random.pick(['nodes', 'memories'])),
    lines: (...args) =>
      space
        .git(...args)
        .split('\n')
        .filter(Boolean),
    cli: (...args) => launch(site, { args }),

    /** Reads Backstep's database without Backstep's code. */
    rows(query, ...values) {
      db ??= new DatabaseSync(path.join(site.dataDir, 'backstep.db'), { timeout: 10_000 });
      return db.prepare(query).all(...values);
    },

    editSkill(name = random.pick(SKILLS)) {
      const body = skill({ name, extra: `\nNote ${random.word()}.\n` });
      const [file, content] = random.pick([
        ['notes.md', text()],
        ['docs/deep/más.md', text()],
        ['scripts/run.sh', { content: `#!/bin/sh\n# ${random.word()}\n`, mode: 0o755 }],
        ['logo.png', Buffer.concat([PNG, Buffer.from(text(4000))])],
        ['docs', null],
      ]);
      space.write({
        [`${folderOf(name)}/SKILL.md`]: random.chance(0.3) ? `\uFEFF${body.replaceAll('\n', '\r\n')}` : body,
        [`${folderOf(name)}/${file}`]: content,
      });
      return name;
    },

    editSources(count = 1 + random.below(8)) {
      const files = random.shuffled(SOURCES).slice(0, count);
      space.write(Object.fromEntries(files.map((file, at) => [file, at > 0 && random.chance(0.15) ? null : text()])));
      return files;
    },

    editInstructions: () => space.write({ 'CLAUDE.md': `# Notes\n\n${text(20)}` }),

    /** Leaves work of every sort: staged, changed again since, untracked and ignored. */
    leaveWork() {
      const [file] = site.editSources(1);
      space.git('add', file);
      site.editSources(2);
      if (random.chance(0.5)) space.write({ [file]: text() });
      space.write({ [`drafts/${random.below(4)}.txt`]: text(), '.env': `KEY=${random.word()}\n` });
    },

    /** Commits all that there is, and returns the commit's id. */
    advance() {
      site.editSources();
      if (random.chance(0.4)) site.editSkill();
      space.git('add', '-A');
      space.git('commit', '-q', '-m', `Work ${random.word()}`);
      return space.git('rev-parse', 'HEAD');
    },
  });
  site.graph.put([NOTE, memory('brg-a', 1, 'Flag every difference.', 1, { active: true })]);
  space.write({ [BEHAVIOR]: '# Behavioral Rules\n\nWritten by hand.\n', '.git/info/exclude': '.env\n' });
  for (const name of SKILLS) site.editSkill(name);
  site.editInstructions();
  site.editSources(SOURCES.length);
  autopilotProject(space);
  await must(site, 'rule', 'add', 'auditor', 'Cite the order.', '--store', 'built-in');
  site.advance();
  return site;
}

/** Runs a command that only sets the scene. */
export async function must(site, ...args) {
  const result = await site.cli(...args);
  if (result.status !== 0) throw new Error(`${args.join(' ')}: ${result.output}`);
  return result.json;
}
