import { SETTINGS } from '../catalogue/settings.js';
import { VARIABLES } from '../catalogue/variables.js';
import type { Setting } from '../engine/transform.js';
import { choicesOf, type Layers } from '../workspace/layers.js';

/** The value that a session started here would have. */
export interface Effective extends Setting {
  readonly name: string;
  /** The scope that wins, `shell`, or `default`. */
  readonly source: string;
  /** The places whose value loses. */
  readonly overrides: readonly string[];
}

/** The shell ranks below every settings file. */
export function effectiveValue(layers: Layers, name: string): Effective {
  const isVariable = /^[A-Z]/.test(name);
  const choices = choicesOf(layers, isVariable ? ['env', name] : [name]);
  const inFiles = choices.map(({ doc, value }) => ({ value, source: doc.scope as string, path: doc.path }));
  const variable = isVariable ? process.env[name] : undefined;
  const inShell = variable === undefined ? [] : [{ value: variable, source: 'shell', path: undefined }];
  const [winner, ...losers] = [...inFiles, ...inShell];
  const overrides = losers.filter(({ value }) => value !== winner?.value).map(({ source, path }) => path ?? source);
  return { name, value: null, source: 'default', ...winner, overrides };
}

/** The team and subagent flags. */
export const effectiveFlags = (layers: Layers): Effective[] =>
  [...Object.values(VARIABLES).map(({ name }) => name), ...Object.keys(SETTINGS)].map((name) =>
    effectiveValue(layers, name),
  );
