import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { scratch, skillText } from '../support/scratch';
import { launch } from './campaign/launch';
import { must } from './campaign/site';
import { PROGRAMS } from './support';

/** A data folder with one rollback in it, which this process has never opened. */
export async function usedHome() {
  const space = scratch();
  const site = Object.assign(space, {
    programs: PROGRAMS,
    file: `${space.home}/.backstep/backstep.db`,
    cli: (...args) => launch(site, { args }),
  });
  for (const word of ['One', 'Two']) space.commit({ 'skills/a/SKILL.md': skillText('a', word) });
  await must(site, 'skill', 'rollback', 'a', '--to', 'HEAD~1');
  return site;
}

function overwrite(file, at, length) {
  const descriptor = fs.openSync(file, 'r+');
  fs.writeSync(descriptor, Buffer.alloc(length, 'garbage'), 0, length, at);
  fs.closeSync(descriptor);
}

/** Asks a copy, so that this process holds no lock on the file itself. */
function pageOf(file, table) {
  fs.copyFileSync(file, `${file}.copy`);
  return new DatabaseSync(`${file}.copy`).prepare('SELECT rootpage FROM sqlite_schema WHERE name = ?').get(table)
    .rootpage;
}

/** Commits in a process that is killed, so that the write-ahead log stays. */
function leaveLog(file) {
  const script = `new (require('node:sqlite').DatabaseSync)(process.argv[1]).exec("UPDATE projects SET inode = 'x'"); process.kill(process.pid, 9)`;
  spawnSync(process.execPath, ['-e', script, file]);
}

export const DAMAGES = [
  ['has a garbage header', /cannot open its database.*not a database/, (file) => overwrite(file, 0, 100)],
  ['is cut in half', /malformed/, (file) => fs.truncateSync(file, fs.statSync(file).size / 2)],
  ['is cut to nothing', /is missing, or is no longer/, (file) => fs.truncateSync(file)],
  ['is deleted', /is missing, or is no longer/, (file) => fs.rmSync(file)],
  ['has a corrupt page', /database is damaged/, (file) => overwrite(file, (pageOf(file, 'projects') - 1) * 4096, 4096)],
  [
    'is cut to nothing beside its log',
    /is missing, or is no longer/,
    (file) => {
      leaveLog(file);
      fs.truncateSync(file);
    },
  ],
  [
    'has lost its log',
    /backstep\.db-wal is missing/,
    (file) => {
      leaveLog(file);
      fs.rmSync(`${file}-wal`);
    },
  ],
];
