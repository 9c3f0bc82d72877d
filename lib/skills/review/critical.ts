import type { Context } from '../../context';
import type { Tree } from '../../history/tree';
import type { Finding } from '../../scoring/finding';
import { inspectAll } from '../../scoring/inspections';
import { fromStore } from './edition';

/** What the security checks call critical in content that Backstep has saved. */
export async function criticalIn(ctx: Context, entry: string, tree: Tree): Promise<Finding[]> {
  const [inspection] = (
    await inspectAll(ctx, [{ folder: null, entry, tree, others: null, read: fromStore(ctx) }])
  ).values();
  return (
    inspection?.findings.filter(({ dimension, severity }) => dimension === 'security' && severity === 'critical') ?? []
  );
}
