import { skill } from '../../review/skills';
import { exportOf, memory } from '../../support/memorygraph';
import { rulesIn } from './inventory';
import { launch } from './launch';
import { folderOf, must, SKILLS } from './site';

// Each kind first does to the project what gives it something to change, and returns the command.

const command = (...args) => ({ args });

export const hookCall = (site, event, file) => ({
  args: ['hook'],
  input: JSON.stringify({ hook_event_name: event, cwd: site.root, tool_input: { file_path: file } }),
});

const earlier = (site) => site.random.pick(site.lines('rev-list', '--first-parent', '-6', 'HEAD~1'));

function committedSkill(site) {
  const name = site.editSkill();
  site.advance();
  return name;
}

function withWork(site, ...args) {
  if (site.random.chance(0.7)) site.leaveWork();
  return command('checkpoint', ...args, '--save-work');
}

function goBack(site, ...flags) {
  site.advance();
  const target = site.random.chance(0.4) ? String(3 + site.random.below(3)) : earlier(site);
  return withWork(site, 'rollback', target, ...flags);
}

/** A backup that holds one commit more than the branch. */
function backup(site) {
  site.advance();
  const [commit, name] = [site.advance(), `autopilot-backup-20260129-${site.random.word()}`];
  site.git('branch', name);
  site.git('reset', '-q', '--hard', 'HEAD~1');
  return { commit, name };
}

function ruleKinds(store) {
  const rule = (verb, ...args) => command('rule', verb, 'auditor', ...args, '--store', store);
  const sentence = (site) => `Check ${site.random.word()}.`;
  const active = async (site) => {
    const found = () => rulesIn(site, store).filter((each) => each.active);
    if (found().length === 0) await must(site, ...rule('add', sentence(site)).args);
    return site.random.pick(found());
  };
  const edited = async (site) => {
    const chosen = await active(site);
    await must(site, ...rule('edit', chosen.rule_group_id, sentence(site)).args);
    return chosen;
  };
  return Object.entries({
    add: (site) => rule('add', sentence(site)),
    edit: async (site) => rule('edit', (await active(site)).rule_group_id, sentence(site)),
    remove: async (site) => rule('remove', (await active(site)).rule_group_id),
    async rollback(site) {
      const { rule_group_id, version } = await edited(site);
      return rule('rollback', String(version), '--group', rule_group_id);
    },
    async 'rollback of all'(site) {
      const moment = new Date().toISOString();
      await edited(site);
      return rule('rollback', `all:${moment}`);
    },
  }).map(([name, arrange]) => [`rule ${name} (${store})`, arrange]);
}

export const KINDS = {
  'skill snapshot': (site) => command('skill', 'snapshot', site.editSkill()),
  'skill rollback'(site) {
    const name = site.editSkill();
    return command('skill', 'rollback', name, '--to', site.random.chance(0.5) ? 'current~1' : earlier(site));
  },
  'skill improve'(site) {
    const [name, extra] = [site.random.pick(SKILLS), `\nNote ${site.random.word()}.\n`];
    const better = `${site.base}/better/SKILL.md`;
    site.write({
      [`${folderOf(name)}/SKILL.md`]: skill({ name, extra, description: 'Helps.' }),
      [better]: skill({ name, extra }),
    });
    return command('skill', 'improve', name, '--from', better, '--dimension', 'trigger');
  },
  'skill mark': (site) => command('skill', 'good', committedSkill(site)),
  async 'skill unmark'(site) {
    const name = committedSkill(site);
    await must(site, 'skill', 'good', name);
    return command('skill', 'good', name, '--remove');
  },
  'file rollback'(site) {
    site.editInstructions();
    return command('file', 'rollback', 'CLAUDE.md', '--to', 'current~1');
  },
  ...Object.fromEntries([...ruleKinds('built-in'), ...ruleKinds('sqlite')]),
  'rule import'(site) {
    const [file, word] = [`${site.base}/rules.json`, site.random.word()];
    site.write({ [file]: exportOf([memory(`brg-${word}`, 1, `Mind ${word}.`, 5, { active: true })]) });
    return command('rule', 'import', file);
  },
  'checkpoint create'(site) {
    site.leaveWork();
    return command(
      'checkpoint',
      'create',
      ...(site.random.chance(0.5) ? ['--phase', `${6 + site.random.below(3)}`] : []),
    );
  },
  'checkpoint rollback': (site) => goBack(site),
  'checkpoint hard rollback': (site) => goBack(site, '--hard'),
  'checkpoint revert': (site) => withWork(site, 'revert', site.advance()),
  'checkpoint restore': (site) => withWork(site, 'restore', backup(site).name),
  'checkpoint pick'(site) {
    const { name, commit } = backup(site);
    return withWork(site, 'restore', name, '--commits', commit);
  },
  'checkpoint branch': (site) => command('checkpoint', 'branch', `work-${site.random.word()}`),
  'work save'(site) {
    site.leaveWork();
    return command('checkpoint', 'save');
  },
  async 'work return'(site) {
    site.leaveWork();
    return command('checkpoint', 'return', (await must(site, 'checkpoint', 'save')).operation, '--save-work');
  },
  async 'work tree restore'(site) {
    site.leaveWork();
    await launch(site, hookCall(site, 'UserPromptSubmit'));
    site.leaveWork();
    const [{ commit }] = site.rows('SELECT "commit" FROM work_trees ORDER BY id DESC LIMIT 1');
    return command('checkpoint', 'work-tree', `work:${commit.slice(0, 7)}`);
  },
  async 'back to a moment'(site) {
    await launch(site, hookCall(site, 'UserPromptSubmit'));
    const moment = Date.now();
    await must(site, 'rule', 'add', 'auditor', `Mind ${site.random.word()}.`);
    for (const name of SKILLS) site.editSkill(name);
    site.editInstructions();
    return { program: 'tests/faults/campaign/moment.js', args: [String(moment)] };
  },
  'hook install or uninstall'(site) {
    const file = '.claude/settings.local.json';
    return command('hook', site.exists(file) && site.read(file).includes('backstep') ? 'uninstall' : 'install');
  },
  'capture at a prompt'(site) {
    site.leaveWork();
    site.editSkill();
    return hookCall(site, 'UserPromptSubmit');
  },
  'capture of an edit': (site) =>
    hookCall(site, site.random.pick(['PreToolUse', 'PostToolUse']), `${folderOf(site.editSkill())}/SKILL.md`),
  'undo of an older change': () => command('undo'),
};
