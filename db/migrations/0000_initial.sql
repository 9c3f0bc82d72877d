CREATE TABLE `account_links` (
	`hash` text PRIMARY KEY NOT NULL,
	`grant` text NOT NULL,
	`issuer_id` text,
	`expires_at` integer NOT NULL,
	FOREIGN KEY (`issuer_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `accounts` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`account_id` text NOT NULL,
	`provider_id` text NOT NULL,
	`password` text,
	`access_token` text,
	`refresh_token` text,
	`id_token` text,
	`access_token_expires_at` integer,
	`refresh_token_expires_at` integer,
	`scope` text,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `audit_chains` (
	`id` integer PRIMARY KEY NOT NULL,
	`project_id` text NOT NULL,
	`source` text NOT NULL,
	`name` text NOT NULL,
	`count` integer DEFAULT 0 NOT NULL,
	`head` text DEFAULT '' NOT NULL,
	`checked_at` integer,
	`breaks` text DEFAULT '[]' NOT NULL,
	`remarks` text DEFAULT '[]' NOT NULL,
	`stamp` text,
	`signed` text,
	`confirmed_at` integer,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `audit_chains_name` ON `audit_chains` (`project_id`,`source`,`name`);--> statement-breakpoint
CREATE TABLE `audit_entries` (
	`id` integer PRIMARY KEY NOT NULL,
	`chain_id` integer NOT NULL,
	`seq` integer NOT NULL,
	`record` text NOT NULL,
	`hash` text NOT NULL,
	`details` text,
	`mark` text,
	`time` integer GENERATED ALWAYS AS (case when json_valid(record) then round(unixepoch(json_extract(record, '$.time'), 'subsec') * 1000) end) VIRTUAL,
	`kind` text GENERATED ALWAYS AS (case when json_valid(record) then json_extract(record, '$.subject.kind') end) VIRTUAL,
	`action` text GENERATED ALWAYS AS (case when json_valid(record) then json_extract(record, '$.action') end) VIRTUAL,
	`subject` text GENERATED ALWAYS AS (case when json_valid(record) then iif(json_extract(record, '$.subject.kind') = 'repository', null, json_extract(record, '$.subject.name')) end) VIRTUAL,
	`actor` text GENERATED ALWAYS AS (case when json_valid(record) then json_extract(record, '$.actor.name') end) VIRTUAL,
	`channel` text GENERATED ALWAYS AS (case when json_valid(record) then json_extract(record, '$.channel') end) VIRTUAL,
	`outcome` text GENERATED ALWAYS AS (case when json_valid(record) then json_extract(record, '$.outcome') end) VIRTUAL,
	`hard` integer GENERATED ALWAYS AS (case when json_valid(record) then json_extract(record, '$.hard') end) VIRTUAL,
	`operation` text GENERATED ALWAYS AS (case when json_valid(record) then json_extract(record, '$.operation') end) VIRTUAL,
	`undoes` text GENERATED ALWAYS AS (case when json_valid(record) then json_extract(record, '$.undoes') end) VIRTUAL,
	`search_text` text GENERATED ALWAYS AS (case when json_valid(record) then lower(concat_ws(char(10), json_extract(record, '$.reason'), json_extract(record, '$.subject.name'), json_extract(record, '$.actor.name'), json_extract(record, '$.from'), json_extract(record, '$.to'))) end) VIRTUAL,
	FOREIGN KEY (`chain_id`) REFERENCES `audit_chains`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `audit_entries_seq` ON `audit_entries` (`chain_id`,`seq`);--> statement-breakpoint
CREATE INDEX `audit_entries_time` ON `audit_entries` (`chain_id`,`time`,`id`,`action`,`outcome`,`kind`,`channel`,`subject`,`actor`,`search_text`);--> statement-breakpoint
CREATE INDEX `audit_entries_hard` ON `audit_entries` (`chain_id`,`time`) WHERE hard = 1;--> statement-breakpoint
CREATE INDEX `audit_entries_subject` ON `audit_entries` (`chain_id`,`subject`);--> statement-breakpoint
CREATE INDEX `audit_entries_actor` ON `audit_entries` (`chain_id`,`actor`);--> statement-breakpoint
CREATE INDEX `audit_entries_operation` ON `audit_entries` (`operation`);--> statement-breakpoint
CREATE INDEX `audit_entries_undoes` ON `audit_entries` (`undoes`) WHERE undoes is not null;--> statement-breakpoint
CREATE TABLE `cache` (
	`key` text PRIMARY KEY NOT NULL,
	`signature` text NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `captures` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`project_id` text NOT NULL,
	`subject_id` text NOT NULL,
	`name` text NOT NULL,
	`origin` text NOT NULL,
	`time` integer NOT NULL,
	`digest` text NOT NULL,
	`follows` text,
	`tree` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `captures_subject` ON `captures` (`subject_id`,`id`);--> statement-breakpoint
CREATE INDEX `captures_project` ON `captures` (`project_id`,`id`);--> statement-breakpoint
CREATE TABLE `contents` (
	`hash` text PRIMARY KEY NOT NULL,
	`bytes` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `drafts` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` text NOT NULL,
	`draft` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `manifest_owners` (
	`project_id` text NOT NULL,
	`folder` text NOT NULL,
	`skill_id` text NOT NULL,
	PRIMARY KEY(`project_id`, `folder`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `members` (
	`user_id` text NOT NULL,
	`project_id` text NOT NULL,
	`role` text NOT NULL,
	PRIMARY KEY(`user_id`, `project_id`),
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `operations` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` text NOT NULL,
	`subject_id` text NOT NULL,
	`status` text NOT NULL,
	`planned_at` integer NOT NULL,
	`position` integer,
	`undone_by` text,
	`attempt` text,
	`plan` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `operations_status` ON `operations` (`status`,`project_id`,`position`);--> statement-breakpoint
CREATE INDEX `operations_subject` ON `operations` (`subject_id`,`status`);--> statement-breakpoint
CREATE UNIQUE INDEX `operations_position` ON `operations` (`position`);--> statement-breakpoint
CREATE TABLE `outbox` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` text NOT NULL,
	`announcement` text NOT NULL,
	`tries` integer DEFAULT 0 NOT NULL,
	`due_at` integer NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `webhooks`(`project_id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `projects` (
	`id` text PRIMARY KEY NOT NULL,
	`root` text NOT NULL,
	`inode` text,
	`first_commit` text,
	`removed` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE `rule_links` (
	`project_id` text NOT NULL,
	`from_id` text NOT NULL,
	`to_id` text NOT NULL,
	PRIMARY KEY(`project_id`, `from_id`, `to_id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `rule_memories` (
	`project_id` text NOT NULL,
	`id` text NOT NULL,
	`memory` text NOT NULL,
	PRIMARY KEY(`project_id`, `id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `rule_revisions` (
	`project_id` text PRIMARY KEY NOT NULL,
	`revision` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `saved_versions` (
	`subject_id` text NOT NULL,
	`name` text NOT NULL,
	`digest` text NOT NULL,
	`scope` text NOT NULL,
	`tree` text NOT NULL,
	`time` integer NOT NULL,
	`facts` text NOT NULL,
	PRIMARY KEY(`subject_id`, `name`, `digest`)
);
--> statement-breakpoint
CREATE TABLE `scores` (
	`evaluator` text NOT NULL,
	`content` text NOT NULL,
	`result` text NOT NULL,
	PRIMARY KEY(`evaluator`, `content`)
);
--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`token` text NOT NULL,
	`expires_at` integer NOT NULL,
	`ip_address` text,
	`user_agent` text,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sessions_token_unique` ON `sessions` (`token`);--> statement-breakpoint
CREATE TABLE `settings` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sharing` (
	`project_id` text PRIMARY KEY NOT NULL,
	`remote` text NOT NULL,
	`publishing` integer DEFAULT false NOT NULL,
	`fetching` integer DEFAULT true NOT NULL,
	`published` text,
	`tried_at` integer,
	`fetched_at` integer,
	`problem` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `skills` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` text NOT NULL,
	`kind` text NOT NULL,
	`file` text NOT NULL,
	`former_files` text NOT NULL,
	`inode` text,
	`stamp` text,
	`summary` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `skills_project` ON `skills` (`project_id`);--> statement-breakpoint
CREATE TABLE `trusted_paths` (
	`project_id` text NOT NULL,
	`path` text NOT NULL,
	PRIMARY KEY(`project_id`, `path`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `users` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`email` text NOT NULL,
	`email_verified` integer DEFAULT false NOT NULL,
	`image` text,
	`server_admin` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `users_email_unique` ON `users` (`email`);--> statement-breakpoint
CREATE TABLE `verifications` (
	`id` text PRIMARY KEY NOT NULL,
	`identifier` text NOT NULL,
	`value` text NOT NULL,
	`expires_at` integer NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `webhooks` (
	`project_id` text PRIMARY KEY NOT NULL,
	`url` text NOT NULL,
	`secret` text NOT NULL,
	`format` text NOT NULL,
	`delivered_at` integer,
	`problem` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `work_trees` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`project_id` text NOT NULL,
	`time` integer NOT NULL,
	`commit` text NOT NULL,
	`tree` text NOT NULL,
	`base` text,
	`changed` integer NOT NULL,
	`bytes` integer NOT NULL,
	`left_out` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `work_trees_project` ON `work_trees` (`project_id`,`id`);--> statement-breakpoint
INSERT INTO `projects` (`id`, `root`) VALUES ('personal', '');
