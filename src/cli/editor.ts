import { basename } from 'node:path';
import { childProcesses } from '../workspace/programs.js';

/** Opens a file at a line in the user's editor and waits for it. Returns why that failed, if it did. */
export function edit(file: string, line: number): string | undefined {
  const editor = process.env.VISUAL || process.env.EDITOR;
  if (!editor) return 'Set EDITOR to the command of your editor.';
  const name = basename(editor.split(' ')[0] as string);
  const place = /^(?:code|codium|cursor)/.test(name)
    ? ['--goto', `${file}:${line}`]
    : /^(?:subl|zed|hx)/.test(name)
      ? [`${file}:${line}`]
      : [`+${line}`, file];
  // The variable may hold options, so a shell reads it. The file's name reaches that shell only as an argument.
  const [program = '', ...words] =
    process.platform === 'win32' ? editor.split(' ') : ['/bin/sh', '-c', `${editor} "$@"`, 'sh'];
  const { status } = childProcesses().spawnSync(program, [...words, ...place], { stdio: 'inherit' });
  return status === 0 ? undefined : 'The editor did not end normally.';
}
