import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ignore from 'ignore';
import { ancestorsOf, isWithin, toSlashes } from './locations.js';

/** Whether an absolute path is ignored; `undefined` where no rule speaks of it. */
export type IgnoreRules = (path: string, isFolder: boolean) => boolean | undefined;

export const NO_RULES: IgnoreRules = () => undefined;

/** Adds patterns in .gitignore syntax, relative to `folder`; they win over the `outer` ones. */
export function withPatterns(outer: IgnoreRules, folder: string, patterns: string | readonly string[]): IgnoreRules {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  return (path, isFolder) => {
    if (!path.startsWith(folder) || path === folder) return outer(path, isFolder);
    const { ignored, unignored } = rules.test(toSlashes(path.slice(folder.length + 1)) + (isFolder ? '/' : ''));
    return ignored || unignored ? ignored : outer(path, isFolder);
  };
}

export const withGitignore = (outer: IgnoreRules, folder: string): IgnoreRules =>
  withPatterns(outer, folder, readFileSync(join(folder, '.gitignore'), 'utf8'));

/** Whether the `.gitignore` files from `top` down to a file ignore it. */
export function isGitIgnored(top: string, file: string): boolean {
  const folders = ancestorsOf(dirname(file)).filter(
    (folder) => isWithin(top, folder) && existsSync(join(folder, '.gitignore')),
  );
  return folders.reduceRight(withGitignore, NO_RULES)(file, false) === true;
}
