import path from 'node:path';
import { readRegularFile, statOf } from '../../files/read';
import type { Uncommitted } from '../../git/status';
import { MB } from '../../limits';
import type { NewFile } from '../details';
import type { RequestOf } from '../requests';

const HUGE_BYTES = 10 * MB;
const SCANNED_BYTES = MB;

const SECRET_NAME =
  /(^|\/)(\.env(\.[^/]*)?|[^/]*\.(env|pem|key|p12|pfx|jks|keystore|kdbx|tfstate|tfvars)|id_(rsa|dsa|ecdsa|ed25519)|\.(npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials)|(secrets?|credentials|service-?account[^/]*)(\.(json|ya?ml|toml|ini|txt))?)$/i;
const SAMPLE_NAME = /\.(example|sample|template|dist)$/i;
const SECRET_TEXT =
  /-----BEGIN [A-Z ]*PRIVATE KEY|\b(AKIA[0-9A-Z]{16}|gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{40}|sk-(ant|proj)-[\w-]{20}|sk_live_\w{20}|xox[abprs]-[\w-]{20})/;
const DEPENDENCIES = /(^|\/)(node_modules|\.venv|__pycache__)\//;

export function isDependency(file: string): boolean {
  return DEPENDENCIES.test(file);
}

export function cautionFor(root: string, change: Uncommitted, size: number): NewFile['caution'] {
  // A submodule that the user has staged is there on purpose.
  if (change.repository) return change.staged ? null : 'repository';
  if (isDependency(change.path)) return 'dependencies';
  if (SECRET_NAME.test(change.path) && !SAMPLE_NAME.test(change.path)) return 'secret';
  if (size > HUGE_BYTES) return 'huge';
  const text = size <= SCANNED_BYTES ? readRegularFile(path.join(root, change.path))?.toString('latin1') : undefined;
  return text && SECRET_TEXT.test(text) ? 'secret' : null;
}

/** The files that a checkpoint would add to the repository, and whether it does. */
export function newFilesIn(
  root: string,
  status: Uncommitted[],
  { include, exclude }: RequestOf<'checkpoint.create'>,
): NewFile[] {
  const [ticked, unticked] = [new Set(include), new Set(exclude)];
  return status
    .filter((change) => change.untracked || !change.head.oid)
    .map((change) => {
      const size = change.repository ? 0 : (statOf(path.join(root, change.path))?.size ?? 0);
      const caution = cautionFor(root, change, size);
      return {
        path: change.path,
        size,
        caution,
        included: ticked.has(change.path) || (!caution && !unticked.has(change.path)),
      };
    });
}
