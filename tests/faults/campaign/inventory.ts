import fs from 'node:fs';
import path from 'node:path';
import { historyFile } from '../../support/autopilot';

// What a user has, read with the file system, git and SQL alone.

function memoriesIn(site, store) {
  if (store === 'sqlite') return site.graph.all();
  return site.rows('SELECT memory FROM rule_memories').map((row) => JSON.parse(row.memory));
}

export const rulesIn = (site, store) =>
  memoriesIn(site, store)
    .filter(({ tags }) => tags.includes('behavior-rule'))
    .map(({ content }) => JSON.parse(content));

export function inventory(site) {
  const files = new Map();
  const add = (name) => {
    const file = site.at(name);
    const stat = fs.lstatSync(file);
    if (stat.isFile()) files.set(name, { bytes: fs.readFileSync(file), executable: (stat.mode & 0o100) !== 0 });
    else for (const inner of fs.readdirSync(file)) if (inner !== '.git') add(path.join(name, inner));
  };
  add('.');
  add(historyFile(site));
  add('.git/info/exclude');
  const memories = ['built-in', 'sqlite'].flatMap((store) =>
    memoriesIn(site, store).map(({ id, content }) => [`${store} ${id}`, content]),
  );
  return {
    files,
    memories: new Map(memories),
    index: site.lines('ls-files', '--stage'),
    refs: site.lines('for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/tags'),
    head: site.read('.git/HEAD'),
  };
}

/** Locks and temporary files in git's folder and in the project. */
export function litterIn(site, { files }) {
  const inGit = [...fs.readdirSync(site.at('.git')), ...fs.readdirSync(site.at('.git/refs'), { recursive: true })];
  return [
    ...inGit.filter((name) => /^backstep-|\.lock$/.test(name)),
    ...[...files.keys()].filter((name) => name.endsWith('.backstep-write.tmp')),
  ];
}
