import { existsSync } from 'node:fs';
import { basename, isAbsolute } from 'node:path';
import { childProcesses } from '../workspace/programs.js';

function placeFor(editor: string, file: string, line: number): string[] {
  if (/^(?:code|codium|cursor)/.test(editor)) return ['--goto', `${file}:${line}`];
  return /^(?:subl|zed|hx)/.test(editor) ? [`${file}:${line}`] : [`+${line}`, file];
}

/** Opens a file at a line in the user's editor and waits for it. Returns why that failed, if it did. */
export function edit(file: string, line: number): string | undefined {
  const editor = process.env.VISUAL || process.env.EDITOR;
  if (!editor) return 'Set EDITOR to the command of your editor.';
  const command = isAbsolute(editor) && existsSync(editor) ? `"${editor}"` : editor;
  const place = placeFor(basename(/(?<=^")[^"]+|^[^"\s]+/.exec(command)?.[0] ?? ''), file, line);
  // The variable may hold options, so a shell reads it. The file's name reaches that shell only in a variable.
  const variables = Object.fromEntries(place.map((word, index) => [`CC_MIGRATE_${index}`, word]));
  const words = Object.keys(variables).map((name) => (process.platform === 'win32' ? `"%${name}%"` : `"$${name}"`));
  // cmd.exe would look for the editor in the scanned project first.
  const env = { ...process.env, ...variables, NoDefaultCurrentDirectoryInExePath: '1' };
  const { status } = childProcesses().spawnSync([command, ...words].join(' '), { env, shell: true, stdio: 'inherit' });
  return status === 0 ? undefined : 'The editor did not end normally.';
}
