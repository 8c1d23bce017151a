import { resolve } from 'node:path';
import type { Run } from '../plan/run.js';
import { patchOf, renderPatchNote } from '../report/patch.js';
import { causeOf, UsageError } from '../support/errors.js';
import { bytesIfThere, outputFile, writeAtomically } from '../write/atomic.js';
import { tell } from './output.js';

const PATCH_START = /^$|^(?:diff .*\n(?:index .*\n)?)?--- \S.*\n\+\+\+ /;

export function savePatch(run: Run, path: string): void {
  const { cwd, root } = run.survey;
  const patch = patchOf(run);
  try {
    const file = outputFile(resolve(cwd, path), root);
    if (!PATCH_START.test(bytesIfThere(file)?.toString() ?? '')) throw new Error('that file exists and is not a patch');
    writeAtomically(file, patch.text, { mode: 0o600 });
  } catch (error) {
    throw new UsageError(`Cannot write the patch to ${path}: ${causeOf(error)}.`);
  }
  tell(renderPatchNote(patch, path, cwd));
}
