import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const CHECKOUT = path.resolve(import.meta.dirname, '../..');
export const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452ff00fe', 'hex');

export const sha = (content) => createHash('sha256').update(content).digest('hex');
export const skillText = (name, body) => `---\nname: ${name}\ndescription: Does ${name} things.\n---\n\n${body}\n`;

const made = [];

export function removeScratches() {
  for (const base of made.splice(0)) fs.rmSync(base, { recursive: true, force: true });
}

/** A project folder beside a home folder of its own. Paths are relative to the project. */
export function scratch({ git: withGit = true } = {}) {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'backstep test-')));
  made.push(base);
  const [home, root] = [path.join(base, 'home'), path.join(base, 'project')];
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1', BACKSTEP_INSTALL_ROOT: CHECKOUT };
  let commits = 0;
  const space = {
    base,
    home,
    root,
    env,
    at: (file) => path.resolve(space.root, file),
    read: (file) => fs.readFileSync(space.at(file), 'utf8'),
    json: (file) => JSON.parse(space.read(file)),
    exists: (file) => fs.lstatSync(space.at(file), { throwIfNoEntry: false }) !== undefined,

    /** A value is the content, `{ content, mode }`, `{ link }`, or null to remove. */
    write(files) {
      for (const [name, value] of Object.entries(files)) {
        const file = space.at(name);
        const isLink = typeof value?.link === 'string';
        if (value === null || isLink) fs.rmSync(file, { recursive: true, force: true });
        if (value === null) continue;
        fs.mkdirSync(path.dirname(file), { recursive: true });
        if (isLink) fs.symlinkSync(value.link, file);
        else fs.writeFileSync(file, value.content ?? value);
        if (value.mode) fs.chmodSync(file, value.mode);
      }
    },

    move(from, to) {
      fs.mkdirSync(path.dirname(space.at(to)), { recursive: true });
      fs.renameSync(space.at(from), space.at(to));
    },

    git(...args) {
      const date = new Date(Date.UTC(2026, 0, 1 + commits)).toISOString();
      const dated = { ...env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
      return execFileSync('git', args, { cwd: space.root, env: dated, encoding: 'utf8', stdio: 'pipe' }).trim();
    },

    /** Commits a day after the last, and returns the version's id. */
    commit(files = {}, subject = `Change ${commits + 1}`) {
      space.write(files);
      space.git('add', '-A');
      space.git('commit', '-q', '--allow-empty', '-m', subject);
      commits += 1;
      return `git:${space.git('rev-parse', 'HEAD').slice(0, 7)}`;
    },

    /** Confirms a plan in a process that is killed once that many of its steps are done. */
    crash(planId, afterSteps) {
      const script = path.join(CHECKOUT, '.cache/tests/tests/support/confirm-and-die.js');
      const { signal, stderr } = spawnSync(process.execPath, [script, planId, afterSteps], {
        env: { ...env, BACKSTEP_INSTALL_ROOT: CHECKOUT },
      });
      if (signal !== 'SIGKILL') throw new Error(`The process was not killed: ${stderr}`);
    },

    /** A SkillCompass history of these texts, the last one current. */
    compass(name, texts, { folder = `.skill-compass/${name}`, entry = () => ({}), ...extra } = {}) {
      const nameOf = (at) => (at === 0 ? '1.0.0' : `1.0.0-evo.${at}`);
      const versions = texts.map((text, at) => ({
        version: nameOf(at),
        parent: at === 0 ? null : nameOf(at - 1),
        timestamp: `2026-03-${10 + at}T10:00:00Z`,
        trigger: at === 0 ? 'initial' : 'eval-improve',
        content_hash: `sha256:${sha(text)}`,
        overall_score: 40 + 15 * at,
        verdict: ['FAIL', 'CAUTION'][at] ?? 'PASS',
        ...entry(at),
      }));
      const manifest = { skill_name: name, current_version: nameOf(texts.length - 1), versions, ...extra };
      space.write({
        [`${folder}/manifest.json`]: JSON.stringify(manifest, null, 2),
        ...Object.fromEntries(texts.map((text, at) => [`${folder}/snapshots/${nameOf(at)}.md`, text])),
      });
    },

    /** Every file, link and folder under `folder`, each as its mode and hash. */
    state(folder = '.', { skip = ['.git'] } = {}) {
      const found = {};
      const visit = (name) => {
        const file = path.join(space.at(folder), name);
        const stat = fs.lstatSync(file, { throwIfNoEntry: false });
        if (stat?.isSymbolicLink()) found[name] = `link ${fs.readlinkSync(file)}`;
        else if (stat?.isFile()) found[name] = `${(stat.mode & 0o777).toString(8)} ${sha(fs.readFileSync(file))}`;
        else if (stat) {
          found[`${name}/`] = 'folder';
          for (const inner of fs.readdirSync(file)) if (!skip.includes(inner)) visit(path.join(name, inner));
        }
      };
      visit('.');
      return found;
    },
  };
  fs.mkdirSync(root);
  space.write({ [`${home}/.gitconfig`]: '[user]\n\tname = Test User\n\temail = test@example.com\n[gc]\n\tauto = 0\n' });
  if (withGit) space.git('init', '-q', '-b', 'main');
  return space;
}
