import { basename, dirname, resolve } from 'node:path';
import type { Document } from '../model/document.js';
import { matchesOf, type Range, rangeOf, textOf } from '../model/range.js';
import { leadInsOf } from '../prose/lead-in.js';
import { anySays, outerMentionAt, says } from '../prose/sentence.js';
import { fieldOf } from '../syntax/frontmatter.js';
import { commandLinesOf, hookGroupsOf } from '../syntax/hooks.js';
import { baseOf } from './locations.js';

/** A path in Markdown. */
export interface Pointer extends Range {
  /** Where it may lead; not all of them exist. */
  readonly files: readonly string[];
  /** `@`, `](`, one of Claude Code's variables with a slash, or nothing. */
  readonly lead: string;
  /** An import or a path from such a variable. */
  readonly isCertain: boolean;
}

const ROOT = String.raw`\$\{?CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|SKILL_DIR)(?::-[^}]*)?\}?"?`;
/** It looks back from the extension, which is far faster than trying every word. */
const PATH = new RegExp(
  String.raw`\.(?:md|sh|py|[cm]?[jt]s)\b(?<=(?<![\w./:$}{-])(@|\]\(|${ROOT}/|)((?:[\w.-]+/){0,12}[\w.-]+))`,
  'g',
);

/** Relative paths are written from the file, its skill, its plugin or its project. */
const basesOf = ({ file, homes }: Document): string[] => [...new Set([dirname(file), ...homes.map(baseOf)])];

/** The paths in a file whose last part `isWanted`, and all that are certain. */
export function pointersIn(doc: Document, isWanted: (name: string) => boolean): Pointer[] {
  return matchesOf(PATH, doc.text).flatMap((match) => {
    const [, lead = '', path = ''] = match;
    const isCertain = /^[@$]/.test(lead);
    if (!isCertain && !isWanted(basename(path))) return [];
    const { end } = rangeOf(match);
    return [{ start: end - path.length, end, lead, isCertain, files: basesOf(doc).map((base) => resolve(base, path)) }];
  });
}

/** Whether the text tells Claude to read or run the file. Naming it as a place to write to does not. */
export function isFollowed(doc: Document, pointer: Pointer): boolean {
  const sentence = pointer.lead === '@' ? undefined : outerMentionAt(doc, pointer)?.sentence;
  if (!sentence || says(sentence, 'READ')) return true;
  return !says(sentence, 'WRITE') && (pointer.lead !== '' || anySays(leadInsOf(doc, sentence.passage), 'READ'));
}

const ROOT_IN_COMMAND = new RegExp(String.raw`${ROOT}|(?:~|\$HOME|\$\{HOME\})(?=/\.claude/)`, 'g');

/** The paths in a file's hook commands, also those in its frontmatter; not all of them exist. */
export function scriptsRunBy(doc: Document): string[] {
  const inFrontmatter = fieldOf(doc, 'hooks');
  const commands = inFrontmatter ? [textOf(doc, inFrontmatter.value)] : hookGroupsOf(doc).flatMap(commandLinesOf);
  const bases = commands.length > 0 ? [...new Set([...basesOf(doc), dirname(dirname(doc.file))])] : [];
  return commands
    .flatMap((command) =>
      command
        .replace(ROOT_IN_COMMAND, '.')
        .replace(/["']/g, '')
        .split(/[\s;&|,[\]]+/),
    )
    .filter((word) => /^[\w.][\w./-]*[./][\w-]+$/.test(word) && !word.includes('..'))
    .flatMap((word) => bases.map((base) => resolve(base, word)));
}
