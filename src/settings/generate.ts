import { NEWEST_RELEASE } from '../catalogue/releases.js';
import { SETTINGS_SCHEMA } from '../catalogue/settings.js';
import { checkRelease } from '../engine/selection.js';
import { option, UsageError } from '../support/errors.js';
import { type Entry, entriesOf, hasChoices, PRESETS, type SettingsOptions } from './choices.js';
import { refusalOf } from './refusals.js';

interface Resolved {
  readonly entries: readonly Entry[];
  /** What the preset holds but this release or scope cannot take, each with the reason. */
  readonly leftOut: readonly string[];
}

/** What was asked for outright and cannot be written is an error; a part of a preset is only left out. */
export function resolveEntries(options: SettingsOptions): Resolved {
  const { scope = 'project', to = NEWEST_RELEASE, preset = hasChoices(options) ? undefined : 'teams' } = options;
  checkRelease(to, option('to'));
  if (preset !== undefined && preset !== 'none' && !Object.hasOwn(PRESETS, preset))
    throw new UsageError(`The presets are ${Object.keys(PRESETS).join(', ')}.`);
  if (!['project', 'local', 'user'].includes(scope)) throw new UsageError('The scopes are project, local and user.');
  const entries = new Map<string, Entry>();
  const leftOut: string[] = [];
  for (const entry of entriesOf(preset && preset !== 'none' ? PRESETS[preset] : {})) {
    const refusal = refusalOf(entry, scope, to);
    if (refusal) leftOut.push(`${entry.key} is left out: ${refusal.withFlags}`);
    else entries.set(entry.key, entry);
  }
  for (const entry of entriesOf(options)) {
    const refusal = refusalOf(entry, scope, to);
    const start = `Cannot set ${entry.key}: `;
    if (refusal) throw new UsageError(start + refusal.message, start + refusal.withFlags);
    entries.set(entry.key, entry);
  }
  return { entries: [...entries.values()], leftOut };
}

export interface GeneratedSettings {
  readonly $schema: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly [key: string]: unknown;
}

/** The content of a fresh settings.json. Reads and writes nothing. */
export function generateSettings(options: SettingsOptions = {}): GeneratedSettings {
  const { entries } = resolveEntries(options);
  const objectOf = (isVariable: boolean) =>
    Object.fromEntries(
      entries.filter((entry) => entry.isVariable === isVariable).map(({ key, value }) => [key, value]),
    );
  const env = objectOf(true);
  return { $schema: SETTINGS_SCHEMA, ...(Object.keys(env).length > 0 && { env }), ...objectOf(false) };
}
