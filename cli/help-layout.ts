import { Help, type HelpConfiguration } from 'commander';
import { messages, t } from '@/messages';
import { listOf } from '@/messages/labels';

// Commander breaks lines at white space and counts a column for each character. Chinese and Japanese have no spaces
// and take two columns, so they are given places to break: a character that is white space and has no width.
const BREAK = '\ufeff';
const WIDE = /[\u3000-\u9fff\uff01-\uff60]/g;
const MAY_END_LINE = /(?![（「“])[\u3000-\u9fff\uff01-\uff60](?![、。，：；？）」”ー\s])/g;

const { titles } = messages.cli.help;

export const helpLayout: HelpConfiguration = {
  showGlobalOptions: true,
  styleTitle: (title) => titles[title.slice(0, -1) as keyof typeof titles] ?? title,
  optionDescription: ({ description, argChoices }) =>
    argChoices ? t('cli.help.choices', { description, choices: listOf(t, argChoices) }) : description,
  displayWidth: (text) => text.replaceAll(BREAK, '').replace(WIDE, '..').length,
  boxWrap(this: Help, text, width) {
    return Help.prototype.boxWrap.call(this, text.replace(MAY_END_LINE, `$&${BREAK}`), width).replaceAll(BREAK, '');
  },
};
