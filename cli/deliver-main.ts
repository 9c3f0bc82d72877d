import { syncDue } from '@/lib/audit/sharing/sync';
import { openContext } from '@/runtime/context';
import { deliverForAWhile } from './webhook-timer';

const ctx = openContext(process.env, 'cli');
void Promise.allSettled([deliverForAWhile(ctx), syncDue(ctx)]);
