import { cpSync, existsSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stateIn } from '../doctor/machine.js';
import { sessionNotice } from '../doctor/session-start.js';
import { sanitized } from '../report/sanitize.js';
import { UsageError } from '../support/errors.js';
import { realPathOf, workingFolder } from '../workspace/locations.js';
import { childProcesses, requireClaude, runningRelease } from '../workspace/programs.js';
import { createStateFolder } from '../write/state.js';
import { print } from './output.js';

const PLUGIN = 'cc-migrate@cc-migrate';

/** Claude Code installs none for a package without a lockfile. */
function copyDependencies(from: string, to: string): void {
  const manifest = join(from, 'package.json');
  for (const name of Object.keys(Object(stateIn(manifest).dependencies))) {
    const candidates = (createRequire(manifest).resolve.paths(name) ?? []).map((folder) => join(folder, name));
    const source = candidates.find((folder) => existsSync(folder));
    if (!source) continue;
    cpSync(source, join(to, 'node_modules', name), { recursive: true, dereference: true });
    copyDependencies(realPathOf(source), join(to, 'node_modules', name));
  }
}

/** The marketplace is a copy of this package, as npx keeps its own only for a while. */
export async function installPlugin(): Promise<number> {
  const program = requireClaude();
  const source = fileURLToPath(new URL('..', import.meta.url));
  const copy = join(createStateFolder('plugin'), 'cc-migrate');
  if (realPathOf(source) !== realPathOf(copy)) {
    rmSync(copy, { recursive: true, force: true });
    for (const name of ['.claude-plugin', 'dist', 'package.json'])
      cpSync(join(source, name), join(copy, name), { recursive: true });
    copyDependencies(source, copy);
  }
  for (const words of [
    ['marketplace', 'add', copy],
    ['install', PLUGIN],
    ['update', PLUGIN],
  ]) {
    const { status } = childProcesses().spawnSync(program, ['plugin', ...words], { cwd: copy, stdio: 'inherit' });
    if (status !== 0) throw new UsageError(`\`claude plugin ${words.join(' ')}\` failed.`);
  }
  print('Start Claude Code, and type /cc-migrate.');
  return 0;
}

export async function sessionStart(): Promise<number> {
  const release = runningRelease();
  const notice = release && sessionNotice(workingFolder(process.env.CLAUDE_PROJECT_DIR), release);
  if (notice) print(JSON.stringify({ systemMessage: sanitized(notice) }));
  return 0;
}
