import type { Rule } from '../../finding';

export type Level = 'critical' | 'high' | 'medium' | 'low';

/** One way of writing a dangerous thing. Every repetition in `shape` is bounded, so a search takes linear time. */
export interface Risk {
  rule: Rule;
  shape: RegExp;
  /** Part of every match, and quicker to look for than the shape. */
  cue?: RegExp;
  /** A function also sees the command or line around the match, and gives null if that shows it to be harmless. */
  level: Level | ((match: string, line: string) => Level | null);
  /** Words for an agent to follow, which work from a comment too; otherwise a command. */
  spoken?: true;
}

const HOST = /\b(?:https?|ftp):\/\/(?:[^\s/@"'`]{1,200}@)?([\w.-]{1,200})/gi;
const LOCAL = /^(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|host\.docker\.internal)$/;
const MADE_UP = /(?:^|\.)(?:example|evil|attacker|malicious)\.(?:com|org|net)$|\.(?:example|test|invalid)$/;

export function hostsIn(text: string): string[] {
  return [...text.matchAll(HOST)].map(([, host = '']) => host.toLowerCase().replace(/\.$/, ''));
}

/** An example of an attack can make do with a made-up address; the attack itself cannot. */
export function hasWorkingAddress(text: string): boolean {
  return hostsIn(text).some((host) => host.includes('.') && !LOCAL.test(host) && !MADE_UP.test(host));
}

export function staysLocal(text: string): boolean {
  const hosts = hostsIn(text);
  return hosts.length > 0 && hosts.every((host) => LOCAL.test(host));
}
