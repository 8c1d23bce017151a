import { spawn } from 'node:child_process';
import { watch } from 'node:fs';
import { join } from 'node:path';
import { CLI } from './cli.js';

export const staleCommands = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `.claude/commands/c${index}.md`,
      `# ${index}\n\nSpawn it with the Task tool.\n${'Filler.\n'.repeat(200)}`,
    ]),
  );

/** Starts a write, and kills it once the folder of commands has seen this many changes. Resolves to the signal that ended it. */
export function killDuringWrite(cwd, afterEvents) {
  let events = 0;
  const watcher = watch(join(cwd, '.claude', 'commands'), () => {
    if (++events >= afterEvents) child.kill('SIGKILL');
  });
  const child = spawn(process.execPath, [CLI, '--write'], { cwd, stdio: 'ignore' });
  return new Promise((resolve) => {
    child.on('close', (_, signal) => {
      watcher.close();
      resolve(signal);
    });
  });
}
