import * as z from 'zod/mini';
import { BackstepError } from '../errors';
import { LIMITS } from '../limits';

const EMAIL = z.email().check(z.maxLength(254));

export function spellEmail(given: string): string {
  return given.trim().toLowerCase();
}

export function cleanEmail(given: string): string {
  const email = spellEmail(given);
  if (!EMAIL.safeParse(email).success) throw new BackstepError('bad-email', { email: email.slice(0, 254) });
  return email;
}

/** It has to serve as a git author's name too. */
export function cleanName(given: string): string {
  const name = given.trim().replace(/\s+/g, ' ');
  if (name.length > LIMITS.nameLength || !/[\p{L}\p{N}]/u.test(name) || /[<>\p{Cc}\p{Cs}\p{Bidi_Control}]/u.test(name))
    throw new BackstepError('bad-person-name', { most: LIMITS.nameLength });
  return name;
}

export function cleanPassword(password: string): string {
  const { least, most } = LIMITS.passwordLength;
  if (password.length < least || password.length > most) throw new BackstepError('bad-password', { least, most });
  return password;
}
