import { spawnSync } from 'node:child_process';

/** The release that `claude --version` reports; nothing if there is no `claude`, or it does not answer in time. */
export function installedRelease(): string | undefined {
  // On Windows, npm installs `claude` as a .cmd file, which needs a shell.
  const { stdout } = spawnSync('claude', ['--version'], {
    encoding: 'utf8',
    timeout: 5000,
    killSignal: 'SIGKILL',
    stdio: ['ignore', 'pipe', 'ignore'],
    shell: process.platform === 'win32',
  });
  return /\b\d+\.\d+\.\d+\b/.exec(stdout ?? '')?.[0];
}
