import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '../../support/files.js';
import { isolated, SYSTEM_PATH } from './isolation.js';

const PACKAGE_OF = {
  unshare: 'util-linux',
  ip: 'iproute2',
  tmux: 'tmux',
  tar: 'tar',
  git: 'git',
  python3: 'python3',
  jq: 'jq',
};

/** What keeps the run from starting, a sentence each. */
export function missingPrerequisites() {
  if (process.platform !== 'linux') return ['It needs Linux, whose namespaces keep the releases off the network.'];
  const options = { env: { PATH: SYSTEM_PATH }, encoding: 'utf8' };
  const missing = Object.entries(PACKAGE_OF)
    .filter(([program]) => spawnSync('sh', ['-c', `command -v ${program}`], options).status !== 0)
    .map(([program, name]) => `It needs \`${program}\`: install the package ${name}.`);
  if (!existsSync(join(REPOSITORY, 'dist', 'cli.js'))) missing.push('It needs dist/: run `npm run build`.');
  if (missing.length > 0) return missing;
  const { status, stderr } = spawnSync('unshare', isolated(['true']), options);
  return status === 0 ? [] : [`It needs root or unprivileged user namespaces. ${stderr.trim()}`];
}
