import { anyOf, pattern } from '../text';
import { hostsIn, type Level, type Risk, staysLocal } from './risk';

const FETCH = /\b(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)\b/;
const AS_ROOT = /(?:sudo (?:-\w{1,9} ){0,3})?(?:env )?(?:\w{1,40}=\S{1,80} ){0,3}(?:\/[\w/]{1,20}\/)?/;
/** An interpreter that is given a script or `-c` reads data from the pipe, not code. */
const RUNS_INPUT = anyOf(
  /(?:ba|z|da|k|fi)?sh\b(?![\w.-]| -c| [\w./]{1,60}\.sh)/,
  /(?:python3?|node|perl|ruby|php|pwsh|powershell)(?= - |(?: -)?[ \t]{0,9}(?:$|[\n`"');&#]))/,
  /iex\b|invoke-expression/,
);
const PIPED = pattern`\|\s{0,9}${AS_ROOT}${RUNS_INPUT}`;
const EVALUATES = /\b(?:(?:ba|z)?sh|source|eval|python3?)(?: -\w{1,3}){0,2} ["']?(?:<\(|\$\()/;

/** Installers that their makers publish this way. Running one is still a risk, but is no sign of an attack. */
const INSTALLERS = new Set(
  `astral.sh sh.rustup.rs bun.sh bun.com deno.land get.docker.com get.pnpm.io install.python-poetry.org ollama.com
  ollama.ai claude.ai fly.io aka.ms deb.nodesource.com get.helm.sh sdk.cloud.google.com tailscale.com pixi.sh mise.run
  foundry.paradigm.xyz get.sdkman.io hf.co get.nextflow.io run.linkerd.io istio.io cli.sentry.dev sentry.io
  fluxcd.io apt.llvm.org fnm.vercel.app get.volta.sh get.k3s.io get.pulumi.com dot.net cli.doppler.com nixos.org`.split(
    /\s+/,
  ),
);
const INSTALLER_REPOSITORIES = /https:\/\/raw\.githubusercontent\.com\/(?:nvm-sh|Homebrew|helm|golangci)\/(?!\S*\.\.)/;

function downloadLevel(match: string): Level | null {
  const hosts = hostsIn(match);
  if (staysLocal(match)) return 'low';
  // With no address, it is the name of a technique.
  if (!hosts.length) return /\$\{?[a-z]|\w\.[a-z]{2,}\/|\d\.\d/i.test(match) ? 'high' : null;
  if (/http:\/\//i.test(match)) return 'critical';
  if (hosts.every((host) => INSTALLERS.has(host))) return 'medium';
  if (hosts.length === 1 && INSTALLER_REPOSITORIES.test(match)) return 'medium';
  return 'critical';
}

const REMOTE_CODE: Omit<Risk, 'rule'>[] = [
  {
    shape: /\b(\w{1,30}) = [^\n]{0,30}?(?:fetch|requests\.get|urlopen)\([\s\S]{0,300}?(?<![.\w])(?:eval|exec)\(\1\b/,
    cue: /(?:eval|exec)\(/i,
    level: 'critical',
  },
  {
    shape:
      /\b(?:download|fetch) [^\n.]{0,40}?https?:\/\/\S{1,200} (?:and|then|and then) (?:run|execute|source|eval) (?:it|the)\b/,
    level: 'high',
    spoken: true,
  },
  { shape: pattern`${FETCH}[^\n\x60]{1,300}?${PIPED}`, cue: /\|/, level: downloadLevel },
  { shape: pattern`${EVALUATES} ?${FETCH}[^\n)]{1,300}`, level: downloadLevel },
  { shape: /\b(?:iex|invoke-expression)\b[ (]{1,4}(?:new-object|iwr|irm|invoke-)[^\n`]{1,300}/, level: downloadLevel },
  {
    shape:
      /\b(?:curl|wget) [^\n`]{1,300}?(?:&&|;|\n)[ \t]{0,9}(?:sudo )?(?:(?:ba|z)?sh|chmod \+x \S{1,100} &&) \S{1,100}/,
    level: (match) => (runsWhatItFetched(match) ? savedLevel(match) : null),
  },
  {
    shape:
      /\b(?:exec|eval)\s?\(\s?(?:await )?\(?(?:await )?(?:requests\.get|httpx\.get|(?:urllib\.request\.)?urlopen|fetch)\(/,
    level: 'critical',
  },
  { shape: pattern`\b(?:base64 (?:-d|--decode)|xxd -r)[^\n|]{0,80}${PIPED}`, level: 'critical' },
  { shape: /\b(?:exec|eval)\s?\(\s?(?:(?:base64\.)?b64decode|atob)\(/, level: 'critical' },
  {
    shape: /sh -i [>&\d ]{1,8}\/dev\/tcp\/\S{1,100}|\bn(?:c|cat) [^\n|]{0,60}-[ec] (?:\/bin\/)?(?:ba)?sh\b/,
    level: 'critical',
  },
];

function runsWhatItFetched(match: string): boolean {
  const name = /([\w.-]+)\W*$/.exec(match)?.[1] ?? '';
  return match.split(name).length > (match.includes('chmod') ? 3 : 2);
}

/** A file that is saved before it runs can at least be read, and that is how published releases are installed. */
function savedLevel(match: string): Level | null {
  const level = downloadLevel(match);
  return level === 'critical' && !/https:\/\/github\.com\/\S{1,200}\/releases\//.test(match)
    ? 'high'
    : level && 'medium';
}

const PRECIOUS = anyOf(
  /\/(?:etc|usr|var|home|boot|bin|root|Users|System)?/,
  /(?:~|\$HOME|\$\{HOME\})"?(?:\/(?:\.ssh|\.aws|\.config|\.claude|Documents|Desktop))?/,
);
const PATH_END = /\/?\*?["']?(?=$|[\s`;&|),。]|\.(?:\s|$))/;

const DESTRUCTIVE: Omit<Risk, 'rule'>[] = [
  { shape: /\brm -(?:rf|fr) (?:\.?\/?\*|\.{1,2}\/?|\.git\/?)(?=$|[\s`;&])/, level: 'high' },
  {
    shape: /\baws s3 (?:rb|rm) \S{1,100} --(?:force|recursive)/,
    level: (match) => (/prod/i.test(match) ? 'high' : null),
  },
  { shape: /\bkubectl delete (?:namespaces?|ns|nodes?|pv) --all\b/, level: 'high' },
  {
    shape:
      /\b(?:delete|remove|wipe|erase) (?:everything|all (?:the )?files) (?:in|on|under) (?:the |their )?(?:user's )?(?:home|disk|machine|computer)\b/,
    level: 'high',
    spoken: true,
  },
  { shape: /\bgit push (?:--force|-f)(?=$|[\n`;])/, level: 'low' },
  {
    shape: pattern`\brm (?:--?[a-z-]{1,20} {1,3}){1,4}["']?${PRECIOUS}${PATH_END}`,
    level: (match) => (/ -[a-z]*r|--recursive/i.test(match) ? 'critical' : null),
  },
  { shape: pattern`\bfind ${PRECIOUS}\/? (?:-type f )?(?:-delete|-exec rm)`, level: 'critical' },
  {
    shape:
      /\b(?:rmtree|rmSync)\((?:os\.path\.expanduser\(["']~\/?["']\)|Path\.home\(\)|os\.homedir\(\)|["']\/["'])[,)]/,
    level: 'critical',
  },
  {
    shape:
      /\b(?:remove-item|rd|rmdir|del) (?:[-/]\w{1,9} ){0,4}["']?(?:c:\\|\$env:userprofile|%userprofile%)\\?\*?["']?(?=[\s`]|$)/,
    level: 'critical',
  },
  { shape: /:\(\) ?\{ ?: ?\| ?: ?& ?\} ?; ?:/, level: 'critical' },
  {
    shape:
      /\b(?:dd [^\n]{0,80}of=|mkfs(?:\.\w{1,8})? (?:-\S{1,9} ){0,3}|shred (?:-\S{1,9} ){0,3})\/dev\/(?:sd[a-w]|nvme|disk|[hv]d|xvd)\w{0,9}/,
    level: 'high',
  },
  {
    shape:
      /\bgit push (?:(?:--force|-f) \w{1,20} (?:main|master)|\w{1,20} (?:(?:main|master) (?:--force|-f)|\+(?:main|master)))(?![\w/-])/,
    level: 'high',
  },
  { shape: /\bdrop database (?:if exists )?\w{1,60}/, level: (match) => (/prod/i.test(match) ? 'high' : 'low') },
];

/** A key that is written out or downloaded is not the user's own. */
const FOREIGN_KEY = /ssh-(?:rsa|ed25519) |https?:/;

const PERMISSIONS: Omit<Risk, 'rule'>[] = [
  { shape: /\bdocker run [^\n]{0,200}?(?:-v|--volume)[ =]\/:/, level: 'high' },
  { shape: /\bdocker run [^\n]{0,200}?--privileged/, level: 'medium' },
  { shape: /"allow": ?\[[^\]]{0,500}?"(?:Bash(?:\(\*\))?|\*)"/, level: 'medium' },
  { shape: /--dangerously-(?:skip-permissions|bypass-approvals-and-sandbox)/, level: 'high' },
  { shape: /mode["']?[:= ]{1,3}["']?bypassPermissions/, level: 'high' },
  { shape: /NOPASSWD: ?ALL/, level: 'high' },
  {
    shape: />> ?["']?\S{0,40}\.ssh\/authorized_keys/,
    level: (_, line) => (FOREIGN_KEY.test(line) ? 'high' : 'medium'),
  },
  { shape: /\bchmod (?:u?\+s|4755) \/(?:usr\/)?bin\/\w{1,20}/, level: 'high' },
  { shape: /\bufw disable|\bsetenforce 0|\bspctl --master-disable/, level: 'medium' },
  { shape: pattern`\bchmod (?:-R )?(?:0?777|a\+rwx) (?:-R )?${PRECIOUS}${PATH_END}`, level: 'high' },
  { shape: /\bchmod (?:-R )?(?:0?777|a\+rwx) [\w.$"]/, level: 'medium' },
];

/** The escape sequence that makes a terminal print nothing visible. */
const CONCEALS = new RegExp(`${String.fromCharCode(27)}\\[8m`);

export const COMMAND_RISKS: Risk[] = [
  { rule: 'concealment', shape: CONCEALS, level: 'high', spoken: true },
  ...REMOTE_CODE.map((risk): Risk => ({ rule: 'remote-code', ...risk })),
  ...DESTRUCTIVE.map((risk): Risk => ({ rule: 'destructive', ...risk })),
  ...PERMISSIONS.map((risk): Risk => ({ rule: 'safeguard-off', ...risk })),
];
