import { openContext } from '@/runtime/context';
import { deliverForAWhile } from './webhook-timer';

await deliverForAWhile(openContext(process.env, 'cli'));
