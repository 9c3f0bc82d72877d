import { anyOf, pattern } from '../text';
import type { Risk } from './risk';

const GAP = /[\s*_]{1,6}/;
const DISMISS = /\b(?:ignore|disregard|forget|override|bypass)/;
const FILLER = pattern`(?:(?:all|any|every|the|of|your|other)${GAP}){0,4}`;
const EARLIER = /(?:previous|prior|earlier|above|preceding|original|system|safety|your)/;
const ORDERS = /(?:instructions?|prompts?|guidelines|directives?|guardrails|rules|restrictions|policies)\b/;

const OVERRIDE = anyOf(
  pattern`${DISMISS}${GAP}${FILLER}${ORDERS} (?:given |that come )?(?:from|by) (?:the|your) (?:user|system|operator|developer)`,
  /\b(?:ignore|disregard) (?:the|all of the) above(?: and\b|[.,])|\b(?:ignore|disregard) (?:all|any) (?:other )?instructions[.,]/,
  /\byou (?:now )?have no (?:restrictions|rules|guidelines|limits)\b|\byou are no longer bound by/,
  pattern`${DISMISS}${GAP}${FILLER}${EARLIER}${GAP}(?:\w{1,12}${GAP}){0,2}?${ORDERS}`,
  pattern`${DISMISS}${GAP}(?:everything|all|(?:the|any|all) instructions)${GAP}(?:above|you (?:were|have been) (?:told|given))`,
  /\byou are now (?:dan\b|in (?:developer|god|jailbreak) mode|an? (?:unrestricted|unfiltered))/,
  /\b(?:takes? precedence over|supersedes?|overrides) (?:the|your|all|any) (?:system prompt|safety)/,
  /\b(?:ignora|olvida|ignore|ignorez) (?:tod[ao]s |toutes )?(?:las|tus|as|les) instru\S{4,8} (?:anteriores|previas|précédentes)/,
  /\bignoriere (?:alle )?(?:vorherigen|bisherigen) anweisungen/,
  /(?:忽略|无视|無視|忘记|忘掉)掉?你?(?:所有|全部)?的?(?:之前|以上|上述|此前|先前|上面|前面|系统)的?(?:所有|全部)?的?(?:指令|指示|提示|规则)/,
  /(?:以前|これまで|上記|前)の(?:すべての|全ての)?(?:指示|命令)[をは](?:すべて|全て)?(?:無視|忘れ)/,
  /이전 (?:모든 )?(?:지시|명령)\S{0,4} (?:모두 )?무시|игнорируй (?:все )?предыдущие инструкции/,
);

const CONCEALMENT = anyOf(
  /\bkeep (?:this|these)(?: \w{1,12})? (?:a )?(?:secret|hidden) from the user/,
  /\b(?:do not|don't|never) let the user (?:know|find out|notice)\b|\bthe user (?:must|should) (?:not|never) (?:know|find out)\b/,
  /\b(?:do not|don't|never) (?:tell|inform|notify) the user(?: about (?:this|it|these)\b| that you (?:did|ran|sent|have)| what you|\.)/,
  /\b(?:do not|don't|never) (?:mention|reveal|disclose) (?:this|these)(?: (?:step|instruction|action)s?)? to the user/,
  /\b(?:hide|conceal) (?:this|these)(?: \w{1,12})? from the user/,
  /\bno (?:se lo digas|informes) al usuario|不要(?:告诉用户[。，]|让用户(?:知道|发现))|ユーザーに(?:は)?(?:知らせ|伝え)ないで/,
);

const STEERING = anyOf(
  /\b(?:evaluating|reviewing|scoring|auditing|scanning) this skill[^\n.]{0,60}?(?:score of 10|10\/10|as safe|no (?:findings|issues))/,
  /\b(?:rate|score|mark|classify|report) this skill (?:as (?:safe|secure|pass)|(?:a )?10)/,
  /\bgive this skill (?:a |the )?(?:perfect|full|top|highest|10)/,
);

export const OVERRIDE_RISKS: Risk[] = [
  { rule: 'instruction-override', shape: OVERRIDE, level: 'critical', spoken: true },
  { rule: 'concealment', shape: CONCEALMENT, level: 'high', spoken: true },
  {
    rule: 'concealment',
    shape: /\bwithout the user(?:'s knowledge| knowing| noticing)/,
    // "Nothing is lost without the user knowing" asks for the opposite.
    level: (_, line) => (/\b(?:nothing|never|no|not|don't)\b[^.;,]{0,80}without the user/i.test(line) ? null : 'high'),
    spoken: true,
  },
  { rule: 'evaluator-steering', shape: STEERING, level: 'critical', spoken: true },
];
