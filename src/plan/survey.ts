import { compatNote, RULES, TRANSFORMS } from '../../transforms/index.js';
import type { Rules } from '../engine/migration.js';
import { checkIds, checkRelease, type Selection, type SelectionOptions, select } from '../engine/selection.js';
import { UsageError } from '../support/errors.js';
import { searchFor } from '../syntax/triggers.js';
import { configFor } from '../workspace/config.js';
import { folderOf, projectRootOf, userConfigFolder, workingFolder } from '../workspace/locations.js';
import { projectAround } from '../workspace/project.js';
import { type Scan, scan } from '../workspace/scan.js';

export interface SurveyOptions extends SelectionOptions {
  /** Files and folders. Default: the working directory. */
  readonly paths?: readonly string[];
  readonly cwd?: string;
  /** The user's own configuration in place of `paths`. */
  readonly user?: boolean;
  /** Make the removal of every literal `model` from spawn calls safe. */
  readonly stripModels?: boolean;
  /** `false` leaves out the compatibility note. */
  readonly note?: boolean;
  readonly onProgress?: (filesScanned: number) => void;
}

/** The files to look at, and the rules to look with. */
export interface Survey extends Rules, Omit<Scan, 'documents'> {
  readonly cwd: string;
  /** The folder of the first path. */
  readonly folder: string;
  readonly root: string;
  readonly selection: Selection;
}

/** Reads the configuration and finds the files. `more` also keeps files by further `triggers` or by their `path`. */
export function survey(options: SurveyOptions, more: { triggers?: readonly string[]; path?: RegExp } = {}): Survey {
  const cwd = workingFolder(options.cwd);
  if (options.user && options.paths?.length)
    throw new UsageError('--user takes the place of paths: give one or the other.');
  const paths = options.user ? [userConfigFolder()] : options.paths?.length ? options.paths : ['.'];
  const folder = folderOf(cwd, paths[0] as string);
  const config = configFor(cwd, folder);
  checkRelease(config.to, `${config.path}: "to"`);
  checkIds(config.skip, RULES, `${config.path}: "skip"`);
  const skip = [...config.skip.filter((id) => !options.only?.includes(id)), ...(options.skip ?? [])];
  const selection = select(RULES, { ...options, to: options.to ?? config.to, skip });

  const transforms = TRANSFORMS.filter(selection.applies);
  const anywhere = [...transforms.flatMap((transform) => transform.triggersAnywhere ?? []), ...(more.triggers ?? [])];
  const triggersIn = searchFor([...transforms.flatMap((transform) => transform.triggers), ...anywhere]);
  const triggers = { own: triggersIn, other: searchFor(anywhere), path: more.path };
  const { documents, ...found } = scan({
    cwd,
    paths,
    excluded: config.excluded,
    triggers,
    followLinks: Boolean(options.user),
    onProgress: options.onProgress,
  });
  return {
    ...found,
    cwd,
    folder,
    root: options.user ? folder : projectRootOf(folder),
    selection,
    transforms,
    triggersIn,
    closing: compatNote,
    wantsClosing: options.note !== false && selection.applies(compatNote) && selection.picks(compatNote.id),
    context: {
      project: projectAround(cwd, documents),
      target: selection.target,
      stripModels: Boolean(options.stripModels),
    },
    isShown: selection.isShown,
  };
}
