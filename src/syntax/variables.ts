import type { Document } from '../model/document.js';
import { type Edit, remove, replace } from '../model/edit.js';
import {
  indentOf,
  lineAt,
  lineIndexAt,
  lineText,
  neighbourLine,
  neighbourText,
  textAfter,
  textBefore,
} from '../model/lines.js';
import { matchesOf, type Range, rangeOf, trimmed } from '../model/range.js';
import { codeFenceAt, FENCE_LINE } from './fences.js';
import { jsonAt, keyRange, propertyRange, removeProperty } from './json.js';

/** One place where an environment variable is named. */
export interface VariableUse extends Range {
  readonly name: Range;
  /** Present where the variable is set. */
  readonly value?: string;
  /** True where code reads it. */
  readonly isRead?: boolean;
  /** Takes the assignment out, where that leaves the file well formed. */
  readonly removal?: Edit;
  /** True for an assignment that is a statement or an entry of its own. */
  readonly standalone: boolean;
}

const VALUE = /^["']?(?:=|[ \t]*:[ \t]+|[ \t]+(?=\d))("[^"]*"|'[^']*'|[^\s"'`;,)]*)/;
const STATEMENT_LEAD = /^[ \t>]*(?:(?:export|ENV|set|set -g?x|setenv)[ \t]+|\$env:|- )?["']?$/;
const STATEMENT_TRAIL = /^["']?[ \t]*;?[ \t]*(?:#.*)?$/;

/** Whether the lines around an assignment still form a block without it. */
function blockSurvives(doc: Document, offset: number): boolean {
  const above = neighbourText(doc, offset, -1);
  const below = neighbourText(doc, offset, 1);
  if (/(?:\\|&&|\|\|?)\s*$/.test(above) || (FENCE_LINE.test(above) && FENCE_LINE.test(below))) return false;
  const opensBlock = /(?:\b(?:then|do|else)|[{(:)]|: [|>]-?)\s*$|^\s*#.*\S/.test(above);
  const depth = indentOf(textBefore(doc, offset)).length;
  const closesBlock = /^\s*(?:fi|done|else|elif|;;|[})])(?:\s|$)/.test(below) || indentOf(below).length < depth;
  return !(opensBlock && closesBlock);
}

/** A YAML `env:` whose only entry goes would be left null, so it goes too. */
function emptiedEnvBlock(doc: Document, offset: number): Edit | undefined {
  const above = neighbourLine(doc, lineIndexAt(doc, offset), -1) ?? -1;
  if (!/^[ \t]*(?:env|environment|variables):\s*$/.test(lineText(doc, above))) return undefined;
  const start = doc.text.lastIndexOf(lineText(doc, above), offset);
  return remove(trimmed(doc.text, { start, end: lineAt(doc, offset).end }));
}

function useInText(doc: Document, name: Range): VariableUse {
  const before = textBefore(doc, name.start);
  const after = textAfter(doc, name.end);
  const assignment = /[${]$/.test(before) ? null : VALUE.exec(after);
  if (!assignment) return { ...name, name, standalone: false, isRead: /[${."']$/.test(before) };
  const use = {
    start: name.start,
    end: name.end + assignment[0].length,
    name,
    value: assignment[1]?.replace(/["']/g, ''),
  };
  const trail = after.slice(assignment[0].length);
  const isCode =
    doc.kind === 'shell' || doc.kind === 'yaml' || (doc.kind === 'markdown' && codeFenceAt(doc, name.start));
  if (!isCode || /\$\(|`/.test(assignment[0] + trail.slice(0, 1))) return { ...use, standalone: false };

  if (
    STATEMENT_LEAD.test(before) &&
    STATEMENT_TRAIL.test(trail) &&
    !(before.endsWith('"') && doc.kind === 'markdown')
  ) {
    const statement = trimmed(doc.text, {
      start: name.start - before.length + indentOf(before).length,
      end: lineAt(doc, name.start).end,
    });
    const removal = blockSurvives(doc, name.start) ? remove(statement) : emptiedEnvBlock(doc, name.start);
    return { ...use, removal, standalone: true };
  }
  if (before.endsWith('"') && /^[ \t>]*"$/.test(before) && /^,\s*$/.test(trail)) {
    return { ...use, removal: remove({ start: name.start - 1, end: use.end }), standalone: true };
  }
  const gap = /^[ \t]+(?=[\w./$])/.exec(trail)?.[0];
  const prefixesCommand = gap && after.startsWith('=') && /(?:^|[;&|:]|\benv|\bexport|=\S+)\s*$/.test(before);
  return {
    ...use,
    removal: prefixesCommand ? replace({ start: use.start, end: use.end + gap.length }, '') : undefined,
    standalone: false,
  };
}

/** Every place that sets, reads or names the variable. Comments in scripts do not count. */
export function variableUses(doc: Document, variable: string): VariableUse[] {
  if (!doc.text.includes(variable)) return [];
  const setting = doc.kind === 'settings' ? jsonAt(doc, ['env', variable]) : undefined;
  return matchesOf(new RegExp(`(?<!\\w)${variable}(?!\\w)`, 'g'), doc.text)
    .map((match) => rangeOf(match))
    .filter((name) => doc.kind === 'markdown' || !/(?:^|\s)(?:#|\/\/)|^\s*\/?\*/.test(textBefore(doc, name.start)))
    .map((name) =>
      setting && keyRange(setting).start === name.start
        ? {
            ...propertyRange(setting),
            name,
            value: String(setting.value),
            removal: removeProperty(setting),
            standalone: true,
          }
        : useInText(doc, name),
    );
}
