import { compareReleases, isRelease, NEWEST_RELEASE, reaches } from '../catalogue/releases.js';
import type { Finding } from '../model/finding.js';
import { type OptionName, option, usageError } from '../support/errors.js';
import { didYouMean } from '../support/suggest.js';
import type { Description } from './transform.js';

export interface SelectionOptions {
  /** Leaves out this release and earlier ones, but never a finding whose impact is `error`. */
  readonly from?: string;
  /** Leaves out later releases. Default: the newest one known. */
  readonly to?: string;
  readonly only?: readonly string[];
  readonly skip?: readonly string[];
}

export interface Selection {
  readonly target: string;
  /** Whether the rule exists by the target release. */
  applies(rule: Description): boolean;
  /** Whether `only` and `skip` let the rule through. */
  picks(id: string): boolean;
  isAfterFrom(release: string | null | undefined): boolean;
  isShown(finding: Finding): boolean;
}

/** `source` is the option, or the place in a file, that gave the value. */
export function checkRelease(release: string | undefined, source: OptionName | string): void {
  if (release === undefined || isRelease(release)) return;
  throw usageError`${source} takes a release such as ${NEWEST_RELEASE}, not "${release}".`;
}

export function checkIds(ids: readonly string[], rules: readonly Description[], source: OptionName | string): void {
  const known = rules.map((rule) => rule.id);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown === undefined) return;
  throw usageError`${source}: there is no rule "${unknown}".${didYouMean(unknown, known)} \`cc-migrate list\` shows them all.`;
}

export function select(rules: readonly Description[], { from, to, only = [], skip = [] }: SelectionOptions): Selection {
  checkRelease(from, option('from'));
  checkRelease(to, option('to'));
  checkIds(only, rules, option('only'));
  checkIds(skip, rules, option('skip'));
  const target = to ?? NEWEST_RELEASE;
  if (from && to && compareReleases(from, to) > 0)
    throw usageError`${option('from')} ${from} is newer than ${option('to')} ${to}.`;
  const picks = (id: string): boolean => (only.length === 0 || only.includes(id)) && !skip.includes(id);
  const isAfterFrom = (release: string | null | undefined): boolean => !from || !release || !reaches(from, release);
  return {
    target,
    picks,
    isAfterFrom,
    applies: ({ release }) => !release || reaches(target, release),
    isShown: ({ rule, release, impact }) => picks(rule) && (impact === 'error' || isAfterFrom(release)),
  };
}
