import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import path from 'node:path';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { sha256 } from '../files/hash';
import { readRegularFile, statOf } from '../files/read';
import { replaceFile, syncFolder } from '../files/write';
import { inTurn } from '../operations/lock';

export interface MachineKey {
  secret: KeyObject;
  /** The 32 bytes of an Ed25519 public key, in base64url. */
  key: string;
  fingerprint: string;
}

export function fingerprintOf(key: string): string {
  return sha256(Buffer.from(key, 'base64url')).slice(0, 32);
}

/** The key that this machine signs with. It is made on first use, and never replaced. */
export async function machineKey(ctx: Context): Promise<MachineKey> {
  const file = path.join(ctx.dataDir, 'keys', 'audit.pem');
  if (!statOf(file))
    await inTurn(ctx, 'key', () => {
      if (statOf(file)) return;
      const { privateKey } = generateKeyPairSync('ed25519');
      replaceFile(file, privateKey.export({ type: 'pkcs8', format: 'pem' }), { mode: 0o600 });
      syncFolder(path.dirname(file));
    });
  try {
    const secret = createPrivateKey(readRegularFile(file) ?? '');
    const key = createPublicKey(secret).export({ format: 'jwk' }).x ?? '';
    return { secret, key, fingerprint: fingerprintOf(key) };
  } catch {
    throw new BackstepError('key-damaged', { path: file });
  }
}

/** A fingerprint as someone typed or pasted it. */
export function bareFingerprint(given: string): string {
  const bare = given.replace(/[\s:-]/g, '').toLowerCase();
  if (!/^[0-9a-f]{32}$/.test(bare)) throw new BackstepError('bad-key', { value: given });
  return bare;
}
