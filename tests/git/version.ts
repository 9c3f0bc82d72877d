import { execFileSync } from 'node:child_process';

const installed = /\d[\d.]*/.exec(execFileSync('git', ['--version'], { encoding: 'utf8' }))[0];

export const gitIsAtLeast = (version) => installed.localeCompare(version, 'en', { numeric: true }) >= 0;
