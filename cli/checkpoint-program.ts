import type { Command } from 'commander';
import type { Flags } from './flags';

export function addCheckpointCommands(_checkpoint: Command, _flags: () => Flags): void {}
