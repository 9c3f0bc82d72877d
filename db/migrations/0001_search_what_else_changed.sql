DROP INDEX `audit_entries_time`;--> statement-breakpoint
ALTER TABLE `audit_entries` DROP COLUMN `search_text`;--> statement-breakpoint
ALTER TABLE `audit_entries` ADD `search_text` text GENERATED ALWAYS AS (case when json_valid(record) then lower(concat_ws(char(10), json_extract(record, '$.reason'), json_extract(record, '$.subject.name'), json_extract(record, '$.actor.name'), json_extract(record, '$.from'), json_extract(record, '$.to'), json_extract(record, '$.affects.skills'), json_extract(record, '$.affects.rules'))) end) VIRTUAL;--> statement-breakpoint
CREATE INDEX `audit_entries_time` ON `audit_entries` (`chain_id`,`time`,`id`,`action`,`outcome`,`kind`,`channel`,`subject`,`actor`,`search_text`);
