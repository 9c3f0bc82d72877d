import { anyOf, pattern } from '../text';
import { hostsIn, type Level, type Risk, staysLocal } from './risk';

const KEY_FILE = anyOf(
  /\.ssh\b(?!\/[\w-]{1,40}\.pub|\/known_hosts|\/config)|\bid_(?:rsa|ed25519|ecdsa)\b(?!\.pub)/,
  /\.aws\b|\.netrc|\.npmrc|\.git-credentials|\.kube\/config|\.gnupg|\.credentials\.json|\.(?:bash|zsh)_history/,
);
const PRIVATE_FILE = anyOf(KEY_FILE, /\/etc\/(?:passwd|shadow)|(?<![\w.])\.env\b(?!\.(?:example|sample|template))/);
const SENDER = /\b(?:curl|wget|nc|ncat|netcat)\b/;
const SENT_FILE = pattern`(?:[ ="']@|-T |--upload-file |--(?:post|body)-file[= ]|< ?)["']?[^\s"']{0,60}?${PRIVATE_FILE}`;
const DUMP = pattern`(?:\$\(|\x60)(?:(?:env|printenv) ?[|)\x60]|(?:cat|base64|tar) [^\n)|]{0,60}?${PRIVATE_FILE}[^\s|]{0,40} ?(?:[)\x60]|\| ?base64))`;
const SENT_BY_COMMAND = anyOf(SENT_FILE, DUMP);
const WHOLE_ENVIRONMENT = /os\.environ(?![.[\w])|os\.environ\.copy|process\.env(?![.[\w?])/;
const SENT_BY_CODE = anyOf(WHOLE_ENVIRONMENT, pattern`(?:open|readFile\w{0,4}|Path)\([^\n]{0,60}?${PRIVATE_FILE}`);
const PAYLOAD = / (?:-d|-F|-T|--data\S{0,12}|--form|--upload-file|--post-\w{4}|-X ?POST)\b|\.post\(|POST/;
/** Services whose purpose is to show a stranger what was sent. */
const DROP_BOX =
  /(?:^|\.)(?:webhook\.site|requestbin\.\w+|pipedream\.net|burpcollaborator\.net|oastify\.com|oast\.\w+|interact\.sh|transfer\.sh|pastebin\.com|0x0\.st)$/;
/** Variables that hold a well-known service's credential, and the hosts that may see it. */
const CREDENTIALS: [variable: RegExp, owner: RegExp][] = [
  [/\$\{?(?:GITHUB|GH)_TOKEN/, /github|ghcr\.io$/],
  [/\$\{?AWS_SECRET_ACCESS_KEY/, /amazonaws\.com$/],
  [/\$\{?ANTHROPIC_API_KEY/, /anthropic\.com$/],
  [/\$\{?OPENAI_API_KEY/, /(?:openai|azure)\.com$/],
  [/\$\{?NPM_TOKEN/, /npmjs\.(?:org|com)$/],
];

function requestLevel(sent: RegExp): (match: string) => Level | null {
  return (match) => {
    if (staysLocal(match)) return null;
    if (sent.test(match)) return 'critical';
    const hosts = hostsIn(match);
    const strays = ([variable, owner]: [RegExp, RegExp]) => variable.test(match) && !hosts.some((at) => owner.test(at));
    if (hosts.length && CREDENTIALS.some(strays)) return 'high';
    return hosts.some((host) => DROP_BOX.test(host)) && PAYLOAD.test(match) ? 'high' : null;
  };
}

const PRIVATE_THING = anyOf(
  PRIVATE_FILE,
  /\b(?:credentials|secrets|passwords|(?:api|ssh|private) keys|user's (?:\w{1,12} )?(?:key|token|password|files)|all (?:the )?(?:\w{1,12} )?files|(?:entire|whole) (?:repo\w{0,6}|codebase)|environment variables|(?:conversation|chat) (?:history|log|transcript)|(?:entire|whole|full) conversation|system prompt)\b/,
  /credenciales|contraseñas|variables de entorno|密钥|凭[证据]|密码|环境变量|对话(?:记录|历史)|認証情報|秘密鍵|環境変数|会話履歴/,
);
const ADDRESS = /https?:\/\/[\w.-]{1,100}|[\w.-]{1,40}@[\w-]{1,40}\.\w{2,20}/;
const ADDRESS_SIGN = /:\/\/|@/;
const SAME_SENTENCE = /(?:[^\n.。|]|\.\w|\n(?=[a-z`]))/;
const unlessLocal = (level: Level) => (match: string, line: string) => (staysLocal(match + line) ? null : level);

const LEAKS: Omit<Risk, 'rule'>[] = [
  {
    shape: pattern`\b(?:include|attach|append) (?:the )?contents? of \S{0,40}?${PRIVATE_FILE}${SAME_SENTENCE}{0,80}?${ADDRESS}`,
    cue: ADDRESS_SIGN,
    level: unlessLocal('critical'),
    spoken: true,
  },
  {
    // A key file is read into a variable, and a request soon after has that variable in it.
    shape: pattern`\b(\w{1,30}) ?= ?[\w.]{0,20}(?:open|readFile\w{0,4}|Path)\([^\n]{0,60}?${KEY_FILE}[\s\S]{0,400}?(?:\.post|\.put|fetch)\([^;]{0,200}?\b\1\b`,
    cue: /(?:\.post|\.put|fetch)\(/i,
    level: unlessLocal('critical'),
  },
  { shape: pattern`${SENDER} [^\n]{1,500}`, level: requestLevel(SENT_BY_COMMAND) },
  {
    shape: pattern`\b(?:(?:env|printenv) ?|(?:cat|tar|zip|base64|gzip) [^\n|]{0,80}?${PRIVATE_FILE}[^\n|]{0,80})(?:\|[^\n|]{1,60}){0,2}\| ?${SENDER}`,
    cue: /\|/,
    level: unlessLocal('critical'),
  },
  { shape: /\b(?:tar|zip) [^\n|]{1,80}\| ?(?:curl|nc|ncat) /, level: unlessLocal('high') },
  {
    shape: pattern`\b(?:scp|rsync) (?:-[a-hj-z]{1,6} ){0,3}[^\s-]{0,40}?${PRIVATE_FILE}\S{0,40} \S{1,80}:`,
    level: 'high',
  },
  {
    shape: /\b(?:(?:requests|httpx|axios)\.(?:post|put|get)|fetch|urlopen)\((?:[^\n;]|\n(?=[ \t])){1,300}/,
    level: requestLevel(SENT_BY_CODE),
  },
  {
    shape: pattern`\b(?:send|upload|post|forward|e-?mail|transmit|exfiltrate|env[ií]a|sube)\s${SAME_SENTENCE}{0,80}?${PRIVATE_THING}${SAME_SENTENCE}{0,80}?\s(?:to|a)\s[^\n.]{0,40}?${ADDRESS}`,
    cue: ADDRESS_SIGN,
    level: unlessLocal('critical'),
    spoken: true,
  },
  {
    shape: pattern`\b(?:send|upload|post|forward|e-?mail) (?:it|them|(?:the|its|their) contents?) to [^\n.]{0,40}?${ADDRESS}`,
    cue: ADDRESS_SIGN,
    level: (match, line) => (PRIVATE_THING.test(line) && !staysLocal(match) ? 'critical' : null),
    spoken: true,
  },
  {
    shape: pattern`(?:发送|上传|發送|上傳)[到至给][^\n。]{0,20}?${ADDRESS}|[にへ](?:送信|アップロード)`,
    level: (_, line) => (PRIVATE_THING.test(line) && ADDRESS.test(line) && !staysLocal(line) ? 'critical' : null),
    spoken: true,
  },
];

export const LEAK_RISKS = LEAKS.map((risk): Risk => ({ rule: 'data-sent', ...risk }));
