export const COSTS = [0.5, 0.8, 0.85, 1.2, 1.5];

export const phaseFile = (n) => `.autopilot/phases/phase-00${n}.md`;
export const historyFile = (ws) => `${ws.home}/.claude/autopilot/history.json`;

export function phaseText(n, done, commit = '1234abc') {
  const task = (at) => `### Task 00${n}.${at}: Step ${at} of part ${n}
**Status:** ${done ? '✅ Done' : '⏳ Pending'}
- [${done ? 'x' : ' '}] It works
${done ? `**Commit:** \`${commit}\`\n` : ''}`;
  return `# Phase 00${n}: Part ${n}
**Status:** ${done ? '✅ Complete' : '⏳ Pending'}

## Budget
| Metric | Estimated | Actual | Variance |
|--------|-----------|--------|----------|
| **Total Cost** | **$1.00** | ${done ? `**$${COSTS[n - 1].toFixed(2)}** | -5%` : '- | -'} |
${done ? '**Duration:** 20m\n' : ''}
## Tasks
${task(1)}
${task(2)}
## Learnings
${done ? `- Lesson of part ${n}\n` : ''}`;
}

export const transponder = (phase, total) => `# Project State

**Updated:** 2026-01-01T00:00:00Z

## Current Position

| Field | Value |
|-------|-------|
| Phase | ${phase} of ${total} |
| Plan | 2 of 2 |
| Status | Phase complete |
| Progress | ██████████ 100% |

### Recent Decisions
- Use Postgres

| Field | Value |
|-------|-------|
| Resume file | .autopilot/holding-pattern.md |
| Next action | /autopilot:landing |
`;

/** A finished project of five phases whose scope was four at phase 3. `state` is `tracked`, `untracked` or `ignored`. */
export function autopilotProject(ws, { state = 'tracked', list = 'projects' } = {}) {
  const commit = (files, subject) => {
    ws.write(files);
    ws.git('add', '-A', '--', '.', ...(state === 'untracked' ? [':!.autopilot'] : []));
    ws.git('commit', '-q', '-m', subject);
  };
  ws.write({ '.gitignore': state === 'ignored' ? '.autopilot/\n' : '', [phaseFile(4)]: phaseText(4, false) });
  for (let n = 1; n <= 5; n++) {
    const total = n <= 3 ? 4 : 5;
    const files = {
      [`src/part${n}.js`]: `part ${n}\n`,
      [phaseFile(n)]: phaseText(n, true),
      '.autopilot/TRANSPONDER.md': transponder(n, total),
      '.autopilot/learnings.md': `# Learnings\n\nKnown by phase ${n}\n`,
    };
    commit(files, `feat: part ${n} [00${n}.1]`);
    const message = `Phase ${n} complete\n\nReason: gate passed\nTasks completed: 2\nCost: $${COSTS[n - 1]}\nTotal phases: ${total}`;
    ws.git('tag', '-a', `autopilot/phase-00${n}-complete`, '-m', message);
  }
  const project = {
    id: 'p1',
    path: ws.root,
    status: 'completed',
    completed: '2026-02-01T00:00:00Z',
    phases: { total: 5, completed: 5 },
    costs: { estimated: 5, actual: 4.85 },
    checkpointPath: '.autopilot/checkpoint.md',
    theirs: { kept: true },
  };
  const history = JSON.stringify(
    { version: '1.0', [list]: [{ id: 'other', path: '/elsewhere', big: 1 }, project] },
    null,
    2,
  );
  ws.write({
    // Autopilot writes its logs after each commit, so they are normally uncommitted.
    '.autopilot/learnings.md': '# Learnings\n\nKnown by the end\n',
    '.autopilot/holding-pattern.md': '---\nphase: 5\n---\n',
    [historyFile(ws)]: history.replace('"big": 1', '"big": 12345678901234567890.0'),
  });
}
