import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { isInside } from '@/lib/files/paths';

const MLFLOW = 'mlflow=3.10.1';
const FROM_NPM = ['ungit@1.5.30', 'diff2html@3.8.16'];

export const mlflowBin = (folder: string): string => path.join(folder, 'mlflow/bin');
export const npmPackage = (folder: string, name: string): string => path.join(folder, 'npm/node_modules', name);

/** Installs whichever peers `folder` lacks. MLflow comes from conda-forge, through micromamba, and takes 1.2 GB. */
export function installPeers(folder: string): void {
  if (isInside(process.cwd(), folder)) throw new Error(`--peers needs a folder outside the checkout, not ${folder}`);
  const run = (command: string, ...args: string[]): unknown => execFileSync(command, args, { stdio: ['ignore', 2, 2] });
  if (!existsSync(path.join(mlflowBin(folder), 'mlflow')))
    run('micromamba', 'create', '--yes', '--prefix', path.join(folder, 'mlflow'), '--channel', 'conda-forge', MLFLOW);
  if (!existsSync(npmPackage(folder, 'ungit')))
    run('npm', 'install', '--ignore-scripts', '--prefix', path.join(folder, 'npm'), ...FROM_NPM);
}
