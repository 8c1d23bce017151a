import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../support/errors.js';
import { groupedBy } from '../support/grouped.js';
import type { Skipped } from '../workspace/documents.js';
import { displayPath, folderOf, gitRootOf, workingFolder } from '../workspace/locations.js';
import { type PlannedFile, type PlanOptions, type Run, runOf } from './run.js';
import { type Survey, survey } from './survey.js';

/** Several runs as one. A write is recorded under the first. */
export function combined(parts: readonly Run[]): Run {
  const first = parts[0] as Run;
  if (parts.length === 1) return first;
  return {
    ...first,
    parts,
    survey: { ...first.survey, scanned: parts.reduce((sum, part) => sum + part.survey.scanned, 0) },
    files: parts.flatMap(({ files }) => files),
    skipped: parts.flatMap(({ skipped }) => skipped),
    remarks: [...new Set(parts.flatMap(({ remarks }) => remarks))],
    known: parts.reduce((sum, { known = 0 }) => sum + known, 0),
  };
}

/** The files that a write may change: not those of a checkout that was only found below a path. */
export const namedFilesOf = ({ files, parts }: Run): PlannedFile[] =>
  files.filter((file) => !parts?.find((part) => part.survey === file.survey)?.findOnly);

/** A submodule, whose `.git` is a file, is somebody else's code in a project with files of its own. */
const isDependency = (folder: string, { context }: Survey): boolean =>
  lstatSync(join(folder, '.git')).isFile() && context.project.documents.some(({ role }) => role === 'live');

/** The checkouts below the paths are checked too. Nobody named them, so a write leaves them alone. */
function withCheckoutsBelow(options: PlanOptions): Run[] {
  const outer = survey(options);
  const checkouts = outer.checkouts.filter((folder) => isDependency(folder, outer));
  const failed: Skipped[] = [];
  const below = outer.checkouts.flatMap((folder) => {
    if (checkouts.includes(folder)) return [];
    try {
      return withCheckoutsBelow({ ...options, paths: [folder], user: false, findOnly: true });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      failed.push({ path: displayPath(outer.cwd, folder), reason: error.withFlags.replace(/\.$/, ''), loaded: true });
      return [];
    }
  });
  return [runOf({ ...outer, checkouts, skipped: [...outer.skipped, ...failed] }, options), ...below];
}

/** Plans each checkout among the paths by itself, with its own configuration. */
export function planEach(options: PlanOptions): Run {
  const cwd = workingFolder(options.cwd);
  const groups = groupedBy(options.paths ?? [], (path) => gitRootOf(folderOf(cwd, path)) ?? '');
  const runs = (groups.length > 0 ? groups : [[]]).flatMap((paths) => withCheckoutsBelow({ ...options, paths }));
  // A checkout that is named, and also lies below a named folder, counts once.
  const byPaths = groupedBy(runs, (run) => run.survey.paths.join());
  return combined(byPaths.map((same) => same.find(({ findOnly }) => !findOnly) ?? same[0]));
}
