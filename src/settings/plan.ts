import { lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { SETTINGS } from '../catalogue/settings.js';
import { variableNamed } from '../catalogue/variables.js';
import { isChanged, revise, unrevised } from '../engine/revision.js';
import { type Document, emptyDocument, type Kind } from '../model/document.js';
import { insert, replace } from '../model/edit.js';
import { positionOf } from '../model/lines.js';
import { option, UsageError, usageError } from '../support/errors.js';
import { describeJsonProblem, jsonAt } from '../syntax/json.js';
import { faultsOf } from '../syntax/settings-shape.js';
import { isDocument, loadDocument } from '../workspace/documents.js';
import { isInGitignore } from '../workspace/ignored.js';
import { settingsFileOf } from '../workspace/layers.js';
import {
  displayPath,
  isWithin,
  projectRootOf,
  realPathOf,
  realUserFolder,
  workingFolder,
} from '../workspace/locations.js';
import { type Change, type WriteResult, writeChanges } from '../write/write.js';
import { type Entry, pathOf, type SettingsOptions } from './choices.js';
import { generateSettings, resolveEntries } from './generate.js';
import { mergeEntries } from './merge.js';
import { notesOn } from './notes.js';

export interface SettingsPlan {
  readonly root: string;
  readonly cwd: string;
  /** The settings file. */
  readonly path: string;
  /** The settings file and, for the local scope, perhaps `.gitignore`. Empty if all is set already. */
  readonly changes: readonly Change[];
  /** Each key, with what it does. */
  readonly keys: readonly { readonly key: string; readonly does: string }[];
  /** The keys that have another value now. */
  readonly replaced: readonly string[];
  readonly notes: readonly string[];
  /** The old and new values of variables that are not Claude Code's own. They may be secrets. */
  readonly hiddenValues: readonly string[];
}

const untouched = (cause: string): UsageError => new UsageError(`${cause}. It was left untouched.`);

/** Only a file that does not exist may be created: one that cannot be read is an error. */
function open(cwd: string, file: string, kind: Kind): { doc: Document; isNew: boolean } {
  const loaded = loadDocument(cwd, file, { kind });
  const path = displayPath(cwd, file);
  if (loaded && !isDocument(loaded)) throw untouched(`${path}: ${loaded.reason}`);
  if (!loaded && lstatSync(file, { throwIfNoEntry: false })) throw untouched(`${path} is a broken link`);
  const real = join(realPathOf(dirname(file)), basename(file));
  return { doc: loaded ?? emptyDocument(path, real, kind), isNew: !loaded };
}

function checkIsInside(root: string, { file, path }: Document): void {
  if (!isWithin(root, file)) throw untouched(`${path} is a link that leaves the project`);
}

function checkIsLoaded(doc: Document): void {
  const problem = describeJsonProblem(doc);
  if (problem) throw untouched(`${doc.path}: ${problem}`);
  const [fault] = faultsOf(doc);
  if (!fault) return;
  const { line } = positionOf(doc, fault.start);
  throw untouched(`${doc.path}:${line}: Claude Code ignores this whole file, because ${fault.cause}. Fix that first`);
}

/** Makes git ignore the local settings. */
function ignoreChange(cwd: string, file: string, root: string): Change[] {
  const top = dirname(dirname(file));
  if (isInGitignore(top, file)) return [];
  const { doc, isNew } = open(cwd, join(top, '.gitignore'), 'text');
  checkIsInside(root, doc);
  const line = `${/(?:^|\n)$/.test(doc.text) ? '' : '\n'}${displayPath(top, file)}\n`;
  return [{ ...revise(unrevised(doc), [{ edits: [insert(doc.text.length, line)] }]), isNew }];
}

const doesOf = ({ key, isVariable }: Entry): string =>
  isVariable
    ? (variableNamed(key)?.does ?? 'passed to every session and to the commands that it runs')
    : SETTINGS[key as keyof typeof SETTINGS].does;

/** Works out a fresh settings file, or the merge into the one that is there. Writes nothing. */
export function planSettings(options: SettingsOptions & { readonly cwd?: string } = {}): SettingsPlan {
  const cwd = workingFolder(options.cwd);
  const asked = options.scope ?? 'project';
  // In the home folder, the project's file is the user's.
  const isUsersOwn = asked === 'project' && realPathOf(join(cwd, '.claude')) === realUserFolder();
  const scope = isUsersOwn ? 'user' : asked;
  const { entries, leftOut } = resolveEntries({ ...options, scope });
  const file = settingsFileOf(scope, cwd);
  const root = scope === 'user' ? realUserFolder() : projectRootOf(cwd);
  const { doc, isNew } = open(cwd, file, 'settings');
  checkIsLoaded(doc);
  if (scope !== 'user') checkIsInside(root, doc);

  const whole = (): Change => {
    const fresh = `${JSON.stringify(generateSettings({ ...options, scope }), null, 2)}\n`;
    return revise(unrevised(doc), [{ edits: [replace({ start: 0, end: doc.text.length }, fresh)] }]);
  };
  const { revision, replaced } = doc.text.trim() ? mergeEntries(doc, entries) : { revision: whole(), replaced: [] };
  return {
    root,
    cwd,
    path: doc.path,
    changes: [{ ...revision, isNew }, ...(scope === 'local' ? ignoreChange(cwd, file, root) : [])].filter(isChanged),
    keys: entries.map((entry) => ({ key: entry.key, does: doesOf(entry) })),
    replaced: replaced.map((entry) => entry.key),
    notes: [
      ...(isUsersOwn ? [`${doc.path} is your own user settings file, so this applies in every project.`] : []),
      ...leftOut,
      ...notesOn(entries, scope, cwd),
    ],
    hiddenValues: entries
      .filter(({ key, isVariable }) => isVariable && !variableNamed(key))
      .flatMap((entry) => [entry.value, String(jsonAt(doc, pathOf(entry))?.value ?? '')]),
  };
}

/** Changing a value that is there needs `force`. */
export function applySettings(plan: SettingsPlan, force?: boolean, onWait?: (process: number) => void): WriteResult {
  if (plan.replaced.length === 0 || force) return writeChanges(plan.changes, plan, onWait);
  throw usageError`${plan.path} already has another value for ${plan.replaced.join(' and ')}. Pass ${option('force')} to change it. Nothing was written.`;
}
