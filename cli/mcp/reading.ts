import path from 'node:path';
import * as z from 'zod';
import { listEntries } from '@/lib/audit/list';
import { BackstepError, type Notice } from '@/lib/errors';
import { groupsOf, requireGroup } from '@/lib/rules/groups';
import { historiesOf } from '@/lib/rules/history';
import { listRules } from '@/lib/rules/list';
import { requireScope } from '@/lib/rules/scopes';
import { readCatalog } from '@/lib/skills/catalog';
import { historyByName } from '@/lib/skills/find';
import { listSkills } from '@/lib/skills/list';
import { editionAt } from '@/lib/skills/review/resolve';
import { openScorer } from '@/lib/skills/review/scorer';
import type { Kind } from '@/lib/skills/skill';
import { timelineOf } from '@/lib/skills/timeline';
import { messages, t } from '@/messages';
import { explain } from '@/messages/explain';
import { entryJson, filterOf, projectNames } from '../commands/audit';
import { atRoot } from '../commands/checkpoint-invoke';
import { repositoryFor } from '../commands/checkpoint-list';
import { historyJson, openBook } from '../commands/rule-history';
import { timelineJson } from '../commands/skill-history';
import { evalResult } from '../eval-result';
import type { Invocation } from '../invocation';
import { dated } from '../output';
import { fields, KIND, LIMIT, READS, required, SUBJECT, tool, word } from './tool';

const PAGE = { limit: LIMIT, offset: z.int().min(0).default(0).describe(fields.offset) };

function paged(key: string, items: object[], { limit, offset }: { limit: number; offset: number }): object {
  return dated({ [key]: items.slice(offset, offset + limit), total: items.length });
}

const explained = (notices: Notice[]): object[] => notices.map((each) => explain(t, each));

async function skillsIn({ ctx, projects }: Invocation, kind: Kind): Promise<{ items: object[]; problems: object[] }> {
  const lists = await Promise.all(
    projects.map(async (project) => ({ personal: project.personal, ...(await listSkills(ctx, project, kind)) })),
  );
  const items = lists.flatMap(({ skills, personal }) =>
    skills.map((skill) => ({ ...skill, personal, findings: explained(skill.findings) })),
  );
  return {
    items: items.sort((a, b) => b.changedAt - a.changedAt),
    problems: explained(lists.flatMap(({ problems }) => problems)),
  };
}

export const list = tool(READS, { kind: KIND, scope: SUBJECT.scope, ...PAGE }, async (invocation, input) => {
  const { kind, scope } = input;
  if (kind === 'checkpoint') {
    const { checkpoints, branch, head, position, problems } = await repositoryFor(await atRoot(invocation));
    return {
      ...dated({ branch, head, position }),
      ...paged('checkpoints', checkpoints, input),
      problems: explained(problems),
    };
  }
  if (kind === 'rule') {
    const found = await listRules(invocation.ctx, invocation.project, { scope });
    if (found.failure) throw new BackstepError(found.failure.code, found.failure.params);
    const { store, scopes, rules, problems } = found;
    return { store, scopes, scope: found.scope, ...paged('rules', rules, input), problems: explained(problems) };
  }
  const { items, problems } = await skillsIn(invocation, kind);
  return { ...paged(`${kind}s`, items, input), problems };
});

export const history = tool(READS, { ...SUBJECT, ...PAGE }, async (invocation, input) => {
  const { ctx, project, cwd } = invocation;
  const { kind, name } = input;
  if (kind === 'checkpoint') {
    const { rollbacks, backups } = await repositoryFor(await atRoot(invocation));
    return { ...paged('rollbacks', rollbacks, input), ...dated({ backups: backups.slice(0, input.limit) }) };
  }
  if (kind === 'rule') {
    const [book, scope] = [await openBook(invocation, {}), requireScope(project, required(input, 'scope'))];
    const all = groupsOf(book.graph, scope);
    const { groups, versions } = historyJson(historiesOf(book, name ? [requireGroup(all, scope, name)] : all));
    return { scope, store: book.store, groups, ...paged('versions', versions.toReversed(), input) };
  }
  const json = timelineJson(timelineOf(await historyByName(ctx, project, required(input, 'name'), cwd, kind)));
  return {
    ...json,
    ...paged('versions', json.versions.toReversed(), input),
    events: json.events.toReversed().slice(0, input.limit),
  };
});

export const evaluate = tool(
  READS,
  { name: word('skill'), version: word('version').default('current') },
  async ({ ctx, project, cwd }, { name, version }) => {
    const found = await historyByName(ctx, project, name, cwd);
    const scorer = await openScorer(ctx, await readCatalog(ctx, project));
    const evaluation = await scorer.check(await editionAt(ctx, found, version));
    const { skill } = found;
    return evalResult(skill.summary?.name ?? skill.name, path.join(skill.folder, skill.entry), evaluation, ctx.now());
  },
);

const FILTERS = ['since', 'until', 'kind', 'action', 'subject', 'actor', 'channel', 'outcome', 'search'] as const;

export const audit = tool(
  READS,
  {
    ...Object.fromEntries(FILTERS.map((name) => [name, z.string().optional().describe(messages.cli.audit.help[name])])),
    limit: z.int().min(1).max(25).default(20),
    before: word('before').optional(),
  },
  async (invocation, { limit, before, ...filter }) => {
    const { entries, next } = listEntries(invocation.ctx, await filterOf(invocation, filter), { limit, before });
    const projects = projectNames(invocation);
    return { entries: entries.map((entry) => entryJson(entry, projects)), more: next !== null, next };
  },
);
