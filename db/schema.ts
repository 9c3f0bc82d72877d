import { type SQL, sql } from 'drizzle-orm';
import { blob, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import type { Break, Mark, Source } from '@/lib/audit/entry';
import type { Head } from '@/lib/audit/head';
import type { Published } from '@/lib/audit/sharing/publish';
import type { Kept } from '@/lib/audit/verify';
import type { Notice } from '@/lib/errors';
import type { CaptureOrigin } from '@/lib/history/captured';
import type { Tree } from '@/lib/history/tree';
import type { Scope, VersionFacts } from '@/lib/history/version';
import type { Attempt, Plan } from '@/lib/operations/plan';
import type { Role } from '@/lib/projects/roles';
import type { Memory } from '@/lib/rule-stores/graph';
import type { SkillSummary } from '@/lib/skills/frontmatter';
import type { Draft } from '@/lib/skills/review/drafts';
import type { Kind } from '@/lib/skills/skill';
import type { Grant } from '@/lib/team/links';
import type { Announcement } from '@/lib/webhook/outbox';

export const projects = sqliteTable('projects', {
  id: text('id').primaryKey(),
  root: text('root').notNull(),
  /** The folder's inode and its repository's first commit: what a moved project is recognised by. */
  inode: text('inode'),
  firstCommit: text('first_commit'),
  /** A removed project is only hidden, so that adding it again brings its history back. */
  removed: integer('removed', { mode: 'boolean' }).notNull().default(false),
});

const projectId = () =>
  text('project_id')
    .notNull()
    .references(() => projects.id);

/** Real paths outside a project that the user has agreed to follow a link to. */
export const trustedPaths = sqliteTable(
  'trusted_paths',
  { projectId: projectId(), path: text('path').notNull() },
  (table) => [primaryKey({ columns: [table.projectId, table.path] })],
);

export const skills = sqliteTable(
  'skills',
  {
    id: text('id').primaryKey(),
    projectId: projectId(),
    kind: text('kind').$type<Kind>().notNull(),
    /** SKILL.md or the instruction file, relative to the project. */
    file: text('file').notNull(),
    formerFiles: text('former_files', { mode: 'json' }).$type<string[]>().notNull(),
    inode: text('inode'),
    /** What SKILL.md said when it last had this stamp. */
    stamp: text('stamp'),
    summary: text('summary', { mode: 'json' }).$type<SkillSummary>(),
  },
  (table) => [index('skills_project').on(table.projectId)],
);

/** Which of several namesakes a manifest belongs to, once content or the user has decided. */
export const manifestOwners = sqliteTable(
  'manifest_owners',
  { projectId: projectId(), folder: text('folder').notNull(), skillId: text('skill_id').notNull() },
  (table) => [primaryKey({ columns: [table.projectId, table.folder] })],
);

export const contents = sqliteTable('contents', {
  hash: text('hash').primaryKey(),
  bytes: blob('bytes', { mode: 'buffer' }).notNull(),
});

export const savedVersions = sqliteTable(
  'saved_versions',
  {
    subjectId: text('subject_id').notNull(),
    name: text('name').notNull(),
    digest: text('digest').notNull(),
    scope: text('scope').$type<Scope>().notNull(),
    tree: text('tree', { mode: 'json' }).$type<Tree>().notNull(),
    time: integer('time').notNull(),
    facts: text('facts', { mode: 'json' }).$type<VersionFacts>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.subjectId, table.name, table.digest] })],
);

/** Each state that a skill or an instruction file was seen in, in order. Unlike saved versions, old ones can be dropped. */
export const captures = sqliteTable(
  'captures',
  {
    id: integer('id').primaryKey({ autoIncrement: true }),
    projectId: projectId(),
    subjectId: text('subject_id').notNull(),
    name: text('name').notNull(),
    origin: text('origin').$type<CaptureOrigin>().notNull(),
    time: integer('time').notNull(),
    digest: text('digest').notNull(),
    follows: text('follows'),
    tree: text('tree', { mode: 'json' }).$type<Tree>().notNull(),
  },
  (table) => [
    index('captures_subject').on(table.subjectId, table.id),
    index('captures_project').on(table.projectId, table.id),
  ],
);

/** The work tree as it was before a prompt. Its files are in the repository, under a private ref. */
export const workTrees = sqliteTable(
  'work_trees',
  {
    id: integer('id').primaryKey({ autoIncrement: true }),
    projectId: projectId(),
    time: integer('time').notNull(),
    commit: text('commit').notNull(),
    tree: text('tree').notNull(),
    /** The commit that was checked out, and how many files differed from it. */
    base: text('base'),
    changed: integer('changed').notNull(),
    /** The size of the files that the one before did not have. */
    bytes: integer('bytes').notNull(),
    leftOut: text('left_out', { mode: 'json' }).$type<string[]>().notNull(),
  },
  (table) => [index('work_trees_project').on(table.projectId, table.id)],
);

/** A row starts as a previewed plan and becomes the journal when it is confirmed. */
export const operations = sqliteTable(
  'operations',
  {
    id: text('id').primaryKey(),
    projectId: projectId(),
    subjectId: text('subject_id').notNull(),
    status: text('status', { enum: ['planned', 'running', 'interrupted', 'done', 'reversed'] }).notNull(),
    plannedAt: integer('planned_at').notNull(),
    /** Confirmed operations count up from 1, whatever the clock does. */
    position: integer('position'),
    undoneBy: text('undone_by'),
    attempt: text('attempt', { mode: 'json' }).$type<Attempt>(),
    plan: text('plan', { mode: 'json' }).$type<Plan>().notNull(),
  },
  (table) => [
    index('operations_status').on(table.status, table.projectId, table.position),
    index('operations_subject').on(table.subjectId, table.status),
    uniqueIndex('operations_position').on(table.position),
  ],
);

/** Where entries come from: this machine's chain, a teammate's, another tool's log, or git. */
export const auditChains = sqliteTable(
  'audit_chains',
  {
    id: integer('id').primaryKey(),
    projectId: projectId(),
    source: text('source').$type<Source>().notNull(),
    /** A teammate's key and chain id, as in its ref; or a log's path. */
    name: text('name').notNull(),
    /** How far it is known to be sound. */
    count: integer('count').notNull().default(0),
    head: text('head').notNull().default(''),
    /** When it was last checked from its first entry on. */
    checkedAt: integer('checked_at'),
    /** Nothing is ever taken off this list. */
    breaks: text('breaks', { mode: 'json' }).$type<Break[]>().notNull().default([]),
    remarks: text('remarks', { mode: 'json' }).$type<Notice[]>().notNull().default([]),
    /** The commit, or the state of the file, that was last read. */
    stamp: text('stamp'),
    /** A teammate's last good signed head, with the owner that the first one named, and what the copy should hold. */
    signed: text('signed', { mode: 'json' }).$type<Head & { kept: Kept }>(),
    confirmedAt: integer('confirmed_at'),
  },
  (table) => [uniqueIndex('audit_chains_name').on(table.projectId, table.source, table.name)],
);

const field = (path: string): string => `json_extract(record, '$.${path}')`;
const derived = (expression: string): SQL => sql.raw(`case when json_valid(record) then ${expression} end`);
const derivedText = (name: string, expression = field(name)) =>
  text(name).generatedAlwaysAs(derived(expression), { mode: 'virtual' });
const SEARCHED = ['reason', 'subject.name', 'actor.name', 'from', 'to', 'affects.skills', 'affects.rules'].map(field);

export const auditEntries = sqliteTable(
  'audit_entries',
  {
    id: integer('id').primaryKey(),
    chainId: integer('chain_id')
      .notNull()
      .references(() => auditChains.id),
    seq: integer('seq').notNull(),
    /** The exact JSON text that was hashed. Columns to query by are derived from it, so they cannot disagree. */
    record: text('record').notNull(),
    hash: text('hash').notNull(),
    /** Only this machine's own entries have any. */
    details: text('details'),
    mark: text('mark').$type<Mark>(),
    time: integer('time').generatedAlwaysAs(derived(`round(unixepoch(${field('time')}, 'subsec') * 1000)`), {
      mode: 'virtual',
    }),
    kind: derivedText('kind', field('subject.kind')),
    action: derivedText('action'),
    // Each clone of a repository has a folder name of its own.
    subject: derivedText('subject', `iif(${field('subject.kind')} = 'repository', null, ${field('subject.name')})`),
    actor: derivedText('actor', field('actor.name')),
    channel: derivedText('channel'),
    outcome: derivedText('outcome'),
    hard: integer('hard').generatedAlwaysAs(derived(field('hard')), { mode: 'virtual' }),
    operation: derivedText('operation'),
    undoes: derivedText('undoes'),
    searchText: derivedText('search_text', `lower(concat_ws(char(10), ${SEARCHED.join(', ')}))`),
  },
  (table) => [
    index('audit_entries_seq').on(table.chainId, table.seq),
    // It holds all that a filter can ask, so a search reads no record but those that it returns.
    index('audit_entries_time').on(
      table.chainId,
      table.time,
      table.id,
      table.action,
      table.outcome,
      table.kind,
      table.channel,
      table.subject,
      table.actor,
      table.searchText,
    ),
    index('audit_entries_hard').on(table.chainId, table.time).where(sql`hard = 1`),
    index('audit_entries_subject').on(table.chainId, table.subject),
    index('audit_entries_actor').on(table.chainId, table.actor),
    index('audit_entries_operation').on(table.operation),
    index('audit_entries_undoes').on(table.undoes).where(sql`undoes is not null`),
  ],
);

/** A project whose chains travel through one of its git remotes. */
export const sharing = sqliteTable('sharing', {
  projectId: projectId().primaryKey(),
  remote: text('remote').notNull(),
  publishing: integer('publishing', { mode: 'boolean' }).notNull().default(false),
  /** Whether the dashboard fetches by itself. */
  fetching: integer('fetching', { mode: 'boolean' }).notNull().default(true),
  published: text('published', { mode: 'json' }).$type<Published>(),
  triedAt: integer('tried_at'),
  fetchedAt: integer('fetched_at'),
  /** Why the last try failed. */
  problem: text('problem', { mode: 'json' }).$type<Notice>(),
});

/** What an evaluator made of some content. A model's answers cost money, so these are kept for good. */
export const scores = sqliteTable(
  'scores',
  { evaluator: text('evaluator').notNull(), content: text('content').notNull(), result: text('result').notNull() },
  (table) => [primaryKey({ columns: [table.evaluator, table.content] })],
);

/** Skills that are in no project: an upload, or an improvement that has not been accepted. */
export const drafts = sqliteTable('drafts', {
  id: text('id').primaryKey(),
  projectId: projectId(),
  draft: text('draft', { mode: 'json' }).$type<Draft>().notNull(),
});

/** The built-in rule store: one row for each version of a rule, in the shape that MemoryGraph gives it. */
export const ruleMemories = sqliteTable(
  'rule_memories',
  {
    projectId: projectId(),
    id: text('id').notNull(),
    memory: text('memory', { mode: 'json' }).$type<Memory>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.id] })],
);

export const ruleLinks = sqliteTable(
  'rule_links',
  { projectId: projectId(), from: text('from_id').notNull(), to: text('to_id').notNull() },
  (table) => [primaryKey({ columns: [table.projectId, table.from, table.to] })],
);

export const ruleRevisions = sqliteTable('rule_revisions', {
  projectId: projectId().primaryKey(),
  revision: text('revision').notNull(),
});

export const settings = sqliteTable('settings', {
  name: text('name').primaryKey(),
  value: text('value', { mode: 'json' }).notNull(),
});

/** Results that can be computed again, each valid while its signature holds. */
export const cache = sqliteTable('cache', {
  key: text('key').primaryKey(),
  signature: text('signature').notNull(),
  value: text('value').notNull(),
});

const date = (name: string) => integer(name, { mode: 'timestamp_ms' });
const stamps = () => ({ createdAt: date('created_at').notNull(), updatedAt: date('updated_at').notNull() });
const userId = (name = 'user_id') => text(name).references(() => users.id, { onDelete: 'cascade' });

/** This table and the next three have the shape that better-auth asks for. */
export const users = sqliteTable('users', {
  id: text('id').primaryKey(),
  name: text('name').notNull(),
  email: text('email').notNull().unique(),
  emailVerified: integer('email_verified', { mode: 'boolean' }).notNull().default(false),
  image: text('image'),
  serverAdmin: integer('server_admin', { mode: 'boolean' }).notNull().default(false),
  ...stamps(),
});

export const sessions = sqliteTable('sessions', {
  id: text('id').primaryKey(),
  userId: userId().notNull(),
  token: text('token').notNull().unique(),
  expiresAt: date('expires_at').notNull(),
  ipAddress: text('ip_address'),
  userAgent: text('user_agent'),
  ...stamps(),
});

export const accounts = sqliteTable('accounts', {
  id: text('id').primaryKey(),
  userId: userId().notNull(),
  accountId: text('account_id').notNull(),
  providerId: text('provider_id').notNull(),
  password: text('password'),
  accessToken: text('access_token'),
  refreshToken: text('refresh_token'),
  idToken: text('id_token'),
  accessTokenExpiresAt: date('access_token_expires_at'),
  refreshTokenExpiresAt: date('refresh_token_expires_at'),
  scope: text('scope'),
  ...stamps(),
});

export const verifications = sqliteTable('verifications', {
  id: text('id').primaryKey(),
  identifier: text('identifier').notNull(),
  value: text('value').notNull(),
  expiresAt: date('expires_at').notNull(),
  ...stamps(),
});

export const members = sqliteTable(
  'members',
  { userId: userId().notNull(), projectId: projectId(), role: text('role').$type<Role>().notNull() },
  (table) => [primaryKey({ columns: [table.userId, table.projectId] })],
);

/** Links that work once. Only the hash of a link's token is kept. */
export const accountLinks = sqliteTable('account_links', {
  hash: text('hash').primaryKey(),
  grant: text('grant', { mode: 'json' }).$type<Grant>().notNull(),
  /** Null for the command line. */
  issuerId: userId('issuer_id'),
  expiresAt: integer('expires_at').notNull(),
});

export const webhooks = sqliteTable('webhooks', {
  projectId: projectId().primaryKey(),
  url: text('url').notNull(),
  secret: text('secret').notNull(),
  format: text('format', { enum: ['json', 'slack'] }).notNull(),
  deliveredAt: integer('delivered_at'),
  /** Why the last try failed. */
  problem: text('problem', { mode: 'json' }).$type<Notice>(),
});

/** What webhooks have yet to be told. */
export const outbox = sqliteTable('outbox', {
  id: text('id').primaryKey(),
  projectId: text('project_id')
    .notNull()
    .references(() => webhooks.projectId, { onDelete: 'cascade' }),
  announcement: text('announcement', { mode: 'json' }).$type<Announcement>().notNull(),
  tries: integer('tries').notNull().default(0),
  dueAt: integer('due_at').notNull(),
});
