import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import ignore from 'ignore';
import { causeOf, errorCode, UsageError } from '../support/errors.js';
import { once } from '../support/once.js';
import { ancestorsOf, ancestorsWithin, toSlashes } from './locations.js';
import { outputOf } from './programs.js';

/** Whether an absolute path is ignored; `undefined` where no rule speaks of it. */
export type IgnoreRules = (path: string, isFolder: boolean) => boolean | undefined;

export const NO_RULES: IgnoreRules = () => undefined;

/** Adds patterns in .gitignore syntax, relative to `folder`; they win over the `outer` ones. */
export function withPatterns(outer: IgnoreRules, folder: string, patterns: string | readonly string[]): IgnoreRules {
  if (patterns.length === 0) return outer;
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  return (path, isFolder) => {
    if (!path.startsWith(folder) || path === folder) return outer(path, isFolder);
    const { ignored, unignored } = rules.test(toSlashes(path.slice(folder.length + 1)) + (isFolder ? '/' : ''));
    return ignored || unignored ? ignored : outer(path, isFolder);
  };
}

/** Without its rules, files that git ignores would pass for the project's, so a file that cannot be read is an error. */
function textIfThere(file: string): string {
  try {
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? new TextDecoder().decode(readFileSync(file)) : '';
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR') return '';
    throw new UsageError(`Cannot read ${file}: ${causeOf(error)}.`);
  }
}

export const withGitignore = (outer: IgnoreRules, folder: string): IgnoreRules =>
  withPatterns(outer, folder, textIfThere(join(folder, '.gitignore')));

/** In a worktree or a submodule, `.git` is a file that names the real folder. */
function gitFolderOf(top: string): string {
  const own = resolve(top, /^gitdir: (.+)/.exec(textIfThere(join(top, '.git')))?.[1] ?? '.git');
  return resolve(own, textIfThere(join(own, 'commondir')).trim());
}

/** The user's own patterns and the checkout's private ones, which rank below every `.gitignore`. */
export function baseRulesOf(top: string): IgnoreRules {
  if (!existsSync(join(top, '.git'))) return NO_RULES;
  const git = gitFolderOf(top);
  const settings = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git');
  const chosen = [join(git, 'config'), join(homedir(), '.gitconfig'), join(settings, 'config')]
    .map((file) => /^\s*excludesfile\s*=\s*"?([^"\r\n]+)/im.exec(textIfThere(file))?.[1]?.trim())
    .find(Boolean);
  const files = [
    chosen ? resolve(top, chosen.replace(/^~/, homedir())) : join(settings, 'ignore'),
    join(git, 'info', 'exclude'),
  ];
  return withPatterns(NO_RULES, top, files.map(textIfThere).join('\n').trim());
}

/** Tells whether git tracks a file, or a file below a folder. git does not ignore those. It is asked at the first need. */
export function trackedIn(top: string): (path: string) => boolean {
  const tracked = once(() => {
    // A checkout's own configuration could otherwise make git run a program.
    const names = outputOf('git', ['-C', top, '-c', 'core.fsmonitor=false', 'ls-files', '-z'])?.split('\0') ?? [];
    const folders = new Set(names.map((name) => dirname(join(top, name))));
    return new Set([...names.map((name) => join(top, name)), ...[...folders].flatMap(ancestorsOf)]);
  });
  return (path) => existsSync(join(top, '.git')) && tracked().has(path);
}

/** Whether the `.gitignore` files from `top` down to a file ignore it. */
export const isInGitignore = (top: string, file: string, base = NO_RULES): boolean =>
  ancestorsWithin(top, dirname(file)).reduceRight(withGitignore, base)(file, false) === true;

export const isGitIgnored = (top: string, file: string): boolean =>
  isInGitignore(top, file, baseRulesOf(top)) && !trackedIn(top)(file);
