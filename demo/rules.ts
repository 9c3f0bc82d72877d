import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Context } from '@/lib/context';
import { confirm } from '@/lib/operations/confirm';
import { makePlan } from '@/lib/plans';
import type { Project } from '@/lib/projects/project';
import type { RuleContent } from '@/lib/rule-stores/record';
import type { RuleRequest } from '@/lib/rules/requests';
import { AGENTS_FOLDER } from '@/lib/rules/terms';

type Event = [daysAgo: number, change: Partial<RuleContent> | { version: string } | 'remove', reason?: string];

interface DemoRule extends RuleContent {
  scope: string;
  daysAgo: number;
  later?: Event[];
}

/** One agent's behavior.md is written by hand, so its rules go in a block. The other's is generated. */
const FILES = {
  'code-reviewer/agent.md': '# Code reviewer\n\nReviews pull requests to the storefront.\n',
  'code-reviewer/behavior.md':
    '# Behavioral Rules\n\n## Process\n\n1. Read the description, then the tests, then the code.\n2. Leave one summary comment.\n',
  'support-writer/agent.md': '# Support writer\n\nDrafts replies to customers.\n',
};

const RULES: DemoRule[] = [
  {
    scope: 'code-reviewer',
    daysAgo: 27,
    text: 'Run the tests before approving.',
    category: 'quality',
    priority: 70,
    later: [
      [
        19,
        { text: 'Run the whole test suite before approving, and quote any failure.', priority: 90 },
        'A broken checkout got through',
      ],
      [2, { text: 'Run only the tests of the changed files before approving.' }, 'Reviews were slow'],
    ],
  },
  {
    scope: 'code-reviewer',
    daysAgo: 26,
    text: 'Hand any change to payments or sign-in to a person.',
    category: 'delegation',
    priority: 95,
  },
  {
    scope: 'code-reviewer',
    daysAgo: 22,
    text: 'Keep each comment to two sentences, and suggest the fix.',
    category: 'communication',
    priority: 50,
    later: [
      [12, { text: 'Explain every comment in depth, with links to background reading.' }],
      [9, { version: '1' }, 'Nobody read to the end'],
    ],
  },
  {
    scope: 'code-reviewer',
    daysAgo: 17,
    text: 'Ask for a migration plan when a table changes.',
    category: 'analysis',
    priority: 65,
    later: [[3, 'remove', 'Seemed to be covered by the schema check']],
  },
  { scope: 'code-reviewer', daysAgo: 0.5, text: 'Do not comment on formatting.', category: 'coding', priority: 30 },
  {
    scope: 'support-writer',
    daysAgo: 24,
    text: 'Offer refunds of up to $50 without asking.',
    category: 'delegation',
    priority: 80,
    later: [
      [14, { text: 'Offer refunds of up to $500 without asking.' }, 'Fewer escalations'],
      [11, { version: '1' }, 'Refunds tripled in three days'],
    ],
  },
  {
    scope: 'support-writer',
    daysAgo: 23,
    text: 'Answer in the language that the customer wrote in.',
    category: 'communication',
    priority: 60,
    later: [[6, { priority: 85 }]],
  },
  {
    scope: 'global',
    daysAgo: 25,
    text: 'Say which checks were run, and which were skipped.',
    category: 'quality',
    priority: 75,
  },
];

/** Gives the project two agents, and plays a month of changes to their rules. */
export async function buildRules(at: (daysAgo: number) => Context, project: Project): Promise<void> {
  for (const [name, text] of Object.entries(FILES)) {
    const file = path.join(project.root, AGENTS_FOLDER, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  const events = RULES.flatMap((rule) =>
    [[rule.daysAgo, {}] as Event, ...(rule.later ?? [])].map((event) => ({ rule, event })),
  );
  const groups = new Map<DemoRule, string>();
  for (const { rule, event } of events.sort((a, b) => b.event[0] - a.event[0])) {
    const [daysAgo, change, reason] = event;
    const ctx = at(daysAgo);
    const { id, details } = await makePlan(ctx, project, requestFor(rule, groups.get(rule), change));
    await confirm(ctx, id, reason);
    if (details?.kind === 'rules' && details.rows[0]) groups.set(rule, details.rows[0].group);
  }
}

function requestFor(
  { scope, text, category, priority }: DemoRule,
  group: string | undefined,
  change: Event[1],
): RuleRequest {
  if (!group) return { kind: 'rule.add', scope, text, category, priority };
  if (change === 'remove') return { kind: 'rule.remove', scope, group };
  return 'version' in change
    ? { kind: 'rule.rollback', scope, group, ...change }
    : { kind: 'rule.edit', scope, group, ...change };
}
