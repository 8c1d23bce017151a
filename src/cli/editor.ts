import { basename } from 'node:path';
import { childProcesses } from '../workspace/programs.js';

function placeFor(editor: string, file: string, line: number): string[] {
  if (/^(?:code|codium|cursor)/.test(editor)) return ['--goto', `${file}:${line}`];
  return /^(?:subl|zed|hx)/.test(editor) ? [`${file}:${line}`] : [`+${line}`, file];
}

/** Opens a file at a line in the user's editor and waits for it. Returns why that failed, if it did. */
export function edit(file: string, line: number): string | undefined {
  const editor = process.env.VISUAL || process.env.EDITOR;
  if (!editor) return 'Set EDITOR to the command of your editor.';
  const place = placeFor(basename(editor.split(' ')[0] as string), file, line);
  // The variable may hold options, so a shell reads it. The file's name reaches that shell only as an argument.
  const [program = '', ...words] =
    process.platform === 'win32' ? editor.split(' ') : ['/bin/sh', '-c', `${editor} "$@"`, 'sh'];
  const { status } = childProcesses().spawnSync(program, [...words, ...place], { stdio: 'inherit' });
  return status === 0 ? undefined : 'The editor did not end normally.';
}
