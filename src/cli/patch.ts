import { resolve } from 'node:path';
import type { Run } from '../plan/run.js';
import { patchOf } from '../report/patch.js';
import { printable, shellWord } from '../report/sanitize.js';
import { counted } from '../support/counted.js';
import { causeOf, UsageError } from '../support/errors.js';
import { displayPath } from '../workspace/locations.js';
import { bytesIfThere, outputFile, writeAtomically } from '../write/atomic.js';
import { tell } from './output.js';

const PATCH_START = /^$|^(?:diff .*\n(?:index .*\n)?)?--- \S.*\n\+\+\+ /;

export function savePatch(run: Run, path: string): void {
  const { cwd, root } = run.survey;
  const { text, folder, paths, leftOut } = patchOf(run);
  try {
    const file = outputFile(resolve(cwd, path), root);
    if (!PATCH_START.test(bytesIfThere(file)?.toString() ?? '')) throw new Error('that file exists and is not a patch');
    writeAtomically(file, text, { mode: 0o600 });
  } catch (error) {
    throw new UsageError(`Cannot write the patch to ${path}: ${causeOf(error)}.`);
  }
  const command = folder === cwd ? `git apply ${shellWord(path)}` : `git apply, in ${displayPath(cwd, folder)}`;
  const lines = [
    paths.length === 0
      ? `${path} is empty${leftOut.length === 0 ? ', as there is nothing to fix' : ''}.`
      : `Wrote the fixes for ${counted(paths.length, 'file')} to ${path}. Apply them with: ${command}`,
    ...leftOut.map((file) => `Left out ${file.path}: ${file.reason}. Use --write for it.`),
  ];
  tell(lines.map(printable).join('\n'));
}
