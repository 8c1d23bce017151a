import { dirname, join } from 'node:path';
import { UsageError } from '../support/errors.js';
import { jsonAt, jsonProblemOf } from '../syntax/json.js';
import { isDocument, loadDocument } from './documents.js';
import { type IgnoreRules, NO_RULES, withPatterns } from './ignored.js';
import { ancestorsOf, isWithin, projectRootOf } from './locations.js';

const CONFIG_FILE = '.cc-migrate.json';

export interface Config {
  /** The file's path, for messages. */
  readonly path?: string;
  readonly excluded: IgnoreRules;
  readonly skip: readonly string[];
  readonly to?: string;
  readonly stripModels?: boolean;
}

const isStrings = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');

/** The nearest configuration at or above `folder`, within its project. */
export function configFor(cwd: string, folder: string): Config {
  const root = projectRootOf(folder);
  const top = isWithin(cwd, root) ? cwd : root;
  const files = ancestorsOf(folder)
    .filter((path) => isWithin(top, path))
    .map((path) => join(path, CONFIG_FILE));
  for (const file of files) {
    const doc = loadDocument(cwd, file, { kind: 'settings' });
    if (!doc) continue;
    const fail = (cause: string): never => {
      throw new UsageError(`${doc.path}: ${cause}.`);
    };
    if (!isDocument(doc)) return fail(doc.reason);
    const problem = jsonProblemOf(doc);
    if (problem) fail(`line ${problem.line}, column ${problem.column}: ${problem.cause}`);
    const {
      ignore = [],
      skip = [],
      to,
      stripModels,
      $schema: _,
      ...unknown
    } = jsonAt(doc, []) ? JSON.parse(doc.text) : ({} as Record<string, unknown>);
    const [stranger] = Object.keys(unknown);
    if (stranger !== undefined)
      fail(`unknown key "${stranger}"; the keys are "ignore", "skip", "to" and "stripModels"`);
    if (stripModels !== undefined && typeof stripModels !== 'boolean')
      return fail('"stripModels" must be true or false');
    if (!isStrings(ignore)) return fail('"ignore" must be a list of patterns, such as ["docs/old/"]');
    if (!isStrings(skip)) return fail('"skip" must be a list of transform ids, such as ["task-tool"]');
    if (to !== undefined && typeof to !== 'string') return fail('"to" must be a release in quotes, such as "2.1.240"');
    return {
      path: doc.path,
      excluded: withPatterns(NO_RULES, dirname(file), ignore),
      skip,
      to,
      stripModels,
    };
  }
  return { excluded: NO_RULES, skip: [] };
}
