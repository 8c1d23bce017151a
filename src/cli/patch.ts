import { writeFileSync } from 'node:fs';
import { isChanged } from '../engine/revision.js';
import type { Plan } from '../plan/plan.js';
import { renderPatch } from '../report/patch.js';
import { masked, printable, shellWord } from '../report/sanitize.js';
import { counted } from '../report/style.js';
import { causeOf, UsageError } from '../support/errors.js';
import { ancestorsOf, displayPath, isWithin, realPathOf } from '../workspace/locations.js';
import { tell } from './output.js';

export function savePatch(plan: Plan, file: string): void {
  const revisions = plan.files.map(({ outcome }) => outcome).filter(isChanged);
  if (plan.files.some(({ doc }) => doc.file === realPathOf(file)))
    throw new UsageError(`--patch would overwrite ${file}, which is one of the files to migrate.`);
  // `git apply` takes no path that leaves the folder it runs in.
  const folder =
    [plan.cwd, ...ancestorsOf(plan.root)].find((path) =>
      revisions.every(({ original }) => isWithin(path, original.file)),
    ) ?? plan.cwd;
  const patches = revisions.map((revision) => ({
    kind: revision.original.kind,
    text: renderPatch([revision], folder),
  }));
  try {
    writeFileSync(file, patches.map((patch) => patch.text).join(''), { mode: 0o600 });
  } catch (error) {
    throw new UsageError(`Cannot write the patch to ${file}: ${causeOf(error)}.`);
  }
  const where =
    folder === plan.cwd ? `git apply ${shellWord(file)}` : `git apply, in ${printable(displayPath(plan.cwd, folder))}`;
  tell(
    revisions.length === 0
      ? `There is nothing to fix, so ${printable(file)} is empty.`
      : `Wrote the fixes for ${counted(revisions.length, 'file')} to ${printable(file)}. Apply them with: ${where}`,
  );
  const quotesSecret = patches.some(({ kind, text }) => text.split('\n').some((line) => masked(line, kind) !== line));
  if (quotesSecret)
    tell('A patch cannot be masked, and this one quotes lines that may hold secrets. Read it before you share it.');
}
