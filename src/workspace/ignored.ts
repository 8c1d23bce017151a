import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import ignore from 'ignore';
import { causeOf, errorCode, UsageError } from '../support/errors.js';
import { once, oncePerText } from '../support/once.js';
import { ancestorsOf, isWithin, toSlashes } from './locations.js';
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
  const [git, settings] = [gitFolderOf(top), join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git')];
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
  const listed = once(() => {
    const hasIndex = existsSync(join(top, '.git', 'index')) || textIfThere(join(top, '.git')) !== '';
    // A checkout's own configuration could otherwise make git run a program.
    const names = hasIndex ? outputOf('git', ['-C', top, '-c', 'core.fsmonitor=false', 'ls-files', '-z']) : undefined;
    return `\0${names ?? ''}`;
  });
  const known = oncePerText((folder) => listed().includes(`\0${folder}/`));
  return (path) => {
    const name = toSlashes(path.slice(top.length + 1));
    if (name.includes('/') && !known(name.slice(0, name.lastIndexOf('/')))) return false;
    return listed().includes(`\0${name}\0`) || known(name);
  };
}

/** Whether the `.gitignore` files from `top` down to a file ignore it. */
export function isInGitignore(top: string, file: string, base: IgnoreRules = NO_RULES): boolean {
  const folders = ancestorsOf(dirname(file)).filter((folder) => isWithin(top, folder));
  return folders.reduceRight(withGitignore, base)(file, false) === true;
}

export const isGitIgnored = (top: string, file: string): boolean =>
  isInGitignore(top, file, baseRulesOf(top)) && !trackedIn(top)(file);
