import { join } from 'node:path';
import type { Document } from '../model/document.js';
import { UsageError } from '../support/errors.js';
import { jsonAt, jsonProblemOf } from '../syntax/json.js';
import { isDocument, loadDocument } from './documents.js';
import { type IgnoreRules, NO_RULES, withPatterns } from './ignored.js';
import { ancestorsWithin, isWithin, projectRootOf } from './locations.js';

const CONFIG_FILE = '.cc-migrate.json';

export interface Config {
  /** The file's path, for messages. */
  readonly path?: string;
  readonly ignore?: readonly string[];
  readonly skip: readonly string[];
  readonly to?: string;
  readonly stripModels?: boolean;
  /** From the folder of the file. */
  readonly baseline?: string;
}

const isStrings = (value: unknown): boolean => Array.isArray(value) && value.every((item) => typeof item === 'string');

const isPathBelow = (value: unknown): boolean => typeof value === 'string' && !/^$|^[\\/]|:|\.\./.test(value);

const KEYS = new Map<string, [isValid: (value: unknown) => boolean, expected: string]>([
  ['ignore', [isStrings, 'a list of patterns, such as ["docs/old/"]']],
  ['skip', [isStrings, 'a list of transform ids, such as ["task-tool"]']],
  ['to', [(value) => typeof value === 'string', 'a release in quotes, such as "2.1.240"']],
  ['stripModels', [(value) => typeof value === 'boolean', 'true or false']],
  ['baseline', [isPathBelow, 'a path in this folder or below it, such as "baseline.json"']],
]);

function parsed(doc: Document): Config {
  const refusal = (cause: string): Error => new UsageError(`${doc.path}: ${cause}.`);
  const problem = jsonProblemOf(doc);
  if (problem) throw refusal(`line ${problem.line}, column ${problem.column}: ${problem.cause}`);
  const { $schema: _, ...values } = JSON.parse(jsonAt(doc, []) ? doc.text : '{}');
  for (const [key, value] of Object.entries(values)) {
    const [isValid, expected] = KEYS.get(key) ?? [];
    if (!isValid) throw refusal(`unknown key "${key}"; the keys are "${[...KEYS.keys()].join('", "')}"`);
    if (!isValid(value)) throw refusal(`"${key}" must be ${expected}`);
  }
  return { skip: [], ...values, path: doc.path };
}

/** The nearest configuration at or above `folder`, within its project. */
export function configFor(cwd: string, folder: string): Config & { readonly excluded: IgnoreRules } {
  const root = projectRootOf(folder);
  for (const holder of ancestorsWithin(isWithin(cwd, root) ? cwd : root, folder)) {
    const doc = loadDocument(cwd, join(holder, CONFIG_FILE), { kind: 'settings' });
    if (!doc) continue;
    if (!isDocument(doc)) throw new UsageError(`${doc.path}: ${doc.reason}.`);
    const config = parsed(doc);
    return { ...config, excluded: withPatterns(NO_RULES, holder, config.ignore ?? []) };
  }
  return { excluded: NO_RULES, skip: [] };
}
