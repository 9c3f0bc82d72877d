import type { Command } from 'commander';
import { BackstepError } from '@/lib/errors';
import { LOCALES, type Locale } from '@/messages/languages';
import { localeNamed } from '@/runtime/language';

/** The options that every command takes. */
export interface Flags {
  directory: string | undefined;
  reason: string | undefined;
  dryRun: boolean;
  yes: boolean;
  json: boolean;
  /** `--ci` itself, under which `skill eval` exits as SkillCompass does. */
  ci: boolean;
}

type Parsed = { C?: string; reason?: string } & Partial<Record<'dryRun' | 'yes' | 'json' | 'ci' | 'internal', true>>;

export function flagsOf(program: Command): Flags {
  const { C, reason, dryRun, yes, json, ci, internal } = program.opts<Parsed>();
  const unattended = ci ?? internal ?? false;
  return {
    directory: C,
    reason,
    dryRun: dryRun ?? false,
    yes: yes ?? unattended,
    json: json ?? unattended,
    ci: ci ?? false,
  };
}

export function parsePort(port: string): number {
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535) throw new BackstepError('bad-port', { port });
  return Number(port);
}

export function parseLanguage(language: string): Locale {
  const locale = localeNamed(language);
  if (!locale) throw new BackstepError('bad-language', { language, known: LOCALES.join(', ') });
  return locale;
}

export function parseCount(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new BackstepError('bad-number', { value });
  return Number(value);
}
