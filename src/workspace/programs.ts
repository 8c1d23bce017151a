import { existsSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { UsageError } from '../support/errors.js';
import { userConfigFolder } from './locations.js';

/** Most runs start no program, and this module takes 3 ms to load. */
export const childProcesses = (): typeof import('node:child_process') => process.getBuiltinModule('node:child_process');

const isProgram = (file = ''): boolean => isAbsolute(file) && existsSync(file);

/** Never a scanned project's own: Windows would look in the working directory, and npx adds `node_modules/.bin`. */
export function programNamed(name: string, inNpmFolder?: string): string | undefined {
  const names = process.platform === 'win32' ? [`${name}.exe`, inNpmFolder ?? []].flat() : [name];
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !/node_modules[\\/]\.bin[\\/]?$/.test(folder))
    .flatMap((folder) => names.map((file) => join(folder, file)))
    .find(isProgram);
}

/** On Windows npm gives only a `claude.cmd`, which needs a shell. An alias mostly stands for one of the last two. */
export const claudeProgram = (): string | undefined =>
  programNamed('claude', 'node_modules/@anthropic-ai/claude-code/bin/claude.exe') ??
  [process.env.CLAUDE_CODE_EXECPATH, join(userConfigFolder(), 'local', 'claude')].find(isProgram);

/** What a program prints; nothing if it is not installed, fails or takes over five seconds. */
function outputOfFile(file: string | undefined, args: readonly string[]): string | undefined {
  if (!file) return undefined;
  const { stdout, status } = childProcesses().spawnSync(file, args, {
    cwd: dirname(file),
    encoding: 'utf8',
    timeout: 5000,
    maxBuffer: 2 ** 28,
    killSignal: 'SIGKILL',
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return status === 0 ? stdout : undefined;
}

export const outputOf = (name: string, args: readonly string[]): string | undefined =>
  outputOfFile(programNamed(name), args);

export const installedRelease = (): string | undefined =>
  /\b\d+\.\d+\.\d+\b/.exec(outputOfFile(claudeProgram(), ['--version']) ?? '')?.[0];

/** Claude Code tells its hooks and servers, e.g. `claude-code_2-1-358_harness`. */
export const hostRelease = (): string | undefined =>
  /^claude-code_(\d+-\d+-\d+)/.exec(process.env.AI_AGENT ?? '')?.[1]?.replaceAll('-', '.');

export const runningRelease = (): string | undefined => hostRelease() ?? installedRelease();

export function requireClaude(): string {
  const program = claudeProgram();
  if (program) return program;
  throw new UsageError('`claude` is not on the PATH. Install Claude Code, or name its file in CLAUDE_CODE_EXECPATH.');
}
