/** Most runs start no program, and this module takes 3 ms to load. */
export const childProcesses = (): typeof import('node:child_process') => process.getBuiltinModule('node:child_process');

/** What a program prints; nothing if it is not installed, fails or takes over five seconds. */
export function outputOf(program: string, args: readonly string[], shell = false): string | undefined {
  const { stdout, status } = childProcesses().spawnSync(program, args, {
    encoding: 'utf8',
    timeout: 5000,
    maxBuffer: 2 ** 28,
    killSignal: 'SIGKILL',
    stdio: ['ignore', 'pipe', 'ignore'],
    shell,
  });
  return status === 0 ? stdout : undefined;
}

/** The release that `claude --version` reports. On Windows, npm installs `claude` as a .cmd file, which needs a shell. */
export const installedRelease = (): string | undefined =>
  /\b\d+\.\d+\.\d+\b/.exec(outputOf('claude', ['--version'], process.platform === 'win32') ?? '')?.[0];
