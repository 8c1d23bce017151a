import { basename } from 'node:path';
import type { Document } from '../model/document.js';
import type { Range } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { fieldOf, frontmatterOf, scalarOf } from './frontmatter.js';
import { frontmatterErrorIn } from './yaml.js';

/** Why Claude Code cannot read an agent's frontmatter. */
export interface Problem extends Range {
  readonly cause: string;
}

const MAX_NAME_LENGTH = 256;
const TOP: Range = { start: 0, end: 0 };

/** Each line is a comment or a key with a one-line value, a plain list or a block of text. All of that loads. */
const SIMPLE_LINES =
  /^(?:[ \t]*(?:#.*)?\r?\n|[A-Za-z_-]+:(?: +[|>][+-]?\r?\n( +)\S.*\r?\n(?:\1.*\r?\n| *\r?\n)*| *\r?\n(?:( *)- [\w"][^:\r\n]*\r?\n(?:\2- [\w"][^:\r\n]*\r?\n)*)?| +(?:"(?:[^"\\\r\n]|\\[n"\\])*" *|[^\s"'|>?,-][^\r\n]*(?<!:))\r?\n))*$/;

/** What keeps the frontmatter from being read at all. */
export const unreadBecause = oncePer((doc: Document): Problem | undefined => {
  const frontmatter = frontmatterOf(doc);
  if (!frontmatter) {
    if (doc.text.startsWith('---')) return { ...TOP, cause: 'its frontmatter is not closed with `---`' };
    const isLate = /^\s*(?:(?:#|<!--).*\s+){0,5}---\s+(?:.*\s+){0,3}(?:name|description):/.test(doc.text.slice(0, 600));
    return { ...TOP, cause: isLate ? '`---` is not on line 1' : NO_FRONTMATTER };
  }
  const start = doc.text.indexOf('\n') + 1;
  const yaml = doc.text.slice(start, doc.text.lastIndexOf('---', frontmatter.end));
  // The parser is loaded only for the few that are not simple.
  const errorAt = yaml.length < 20_000 && SIMPLE_LINES.test(yaml) ? undefined : frontmatterErrorIn(yaml);
  if (errorAt === undefined) return undefined;
  const offset = start + Math.min(errorAt, yaml.length);
  const cause = 'its YAML does not parse; quote the value, or indent the lines that continue it';
  return { start: offset, end: offset, cause };
});

export const NO_FRONTMATTER = 'it has no frontmatter with a `name` and a `description`';

function nameProblem(name: string): string | undefined {
  if (!name) return 'it has no `name`';
  if (name.includes(':')) return 'its name holds a ":"';
  if (name.startsWith('-')) return 'its name starts with "-"';
  return name.length > MAX_NAME_LENGTH ? `its name is longer than ${MAX_NAME_LENGTH} characters` : undefined;
}

/** Why a project's or a user's agent does not load. A plugin's loads even so, under its file's name. */
export function skippedBecause(doc: Document): Problem | undefined {
  const cause = nameProblem(scalarOf(doc, 'name')?.text ?? '');
  const { start, end } = fieldOf(doc, 'name') ?? TOP;
  const description = fieldOf(doc, 'description')?.value;
  const hasDescription = description && /^(?!["']{2}$|- )./.test(doc.text.slice(description.start, description.end));
  if (unreadBecause(doc)) return unreadBecause(doc);
  if (cause) return { start, end, cause };
  return hasDescription ? undefined : { ...TOP, cause: 'it has no `description`' };
}

export const agentNameOf = (doc: Document): string =>
  (unreadBecause(doc) ? undefined : scalarOf(doc, 'name')?.text) || basename(doc.file, '.md');
