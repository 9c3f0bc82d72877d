import { eq } from 'drizzle-orm';
import type { NamedModel } from '@/lib/scoring/model/settings';
import type { Db } from '../open';
import { settings } from '../schema';

interface Settings {
  model: NamedModel;
  /** What saved edits and work trees may take up together. */
  keptMegabytes: number;
  /** Where the shared dashboard was last served, and what signs its cookies. */
  team: { url: string; secret: string };
}

export function selectSetting<N extends keyof Settings>(db: Db, name: N): Settings[N] | undefined {
  return db.select().from(settings).where(eq(settings.name, name)).get()?.value as Settings[N] | undefined;
}

export function setSetting<N extends keyof Settings>(db: Db, name: N, value: Settings[N] | null): void {
  if (value === null) db.delete(settings).where(eq(settings.name, name)).run();
  else db.insert(settings).values({ name, value }).onConflictDoUpdate({ target: settings.name, set: { value } }).run();
}
